"""What a curator is shown before an import starts: a dry run as plain data, which is kept in `Import.preview`."""
