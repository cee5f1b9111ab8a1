"""The whole museum in one archive. `archive.py` describes its format."""
