"""The screens for importing and exporting paintings."""
