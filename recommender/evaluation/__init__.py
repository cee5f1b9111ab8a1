"""The papers' experiments, run on the code that the site runs."""
