"""Spreadsheets of any format: choosing the sheet, and reading it as it is shown."""

from museum.importing.tables.sheets.reading import Layout, Worksheet, table_of_sheets
