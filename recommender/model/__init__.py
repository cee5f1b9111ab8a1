"""The taste model's life: a snapshot of the museum, fitting, storing, and one visitor's predictions."""
