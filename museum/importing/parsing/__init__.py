"""Parsing, for stage 1: what a table's headings and cells mean."""
