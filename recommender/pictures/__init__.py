"""Measuring the museum's pictures, and sorting them by colour and style."""
