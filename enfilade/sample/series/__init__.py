"""How each series is painted. A function's `subject` is an index into the series' `subjects` in catalogue.py."""
