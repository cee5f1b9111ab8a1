"""How each manner is painted. `subject` is a place in the list of subjects that catalogue.py gives the manner."""
