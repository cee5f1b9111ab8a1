"""Stands for a later release: a migration that needs the rows to be there already."""
