"""CSV and its relatives."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.encodings import decode, refuse_mixed
from museum.importing.tables.grid import ROWS_SEARCHED, IsHeading, Row, Table, filled, find_header, table_of

SEPARATORS = ",;\t|"
LONGEST_CELL = 1_000_000


def read_delimited(path: Path, is_heading: IsHeading, chosen: str) -> Table:
    csv.field_size_limit(LONGEST_CELL)
    data = path.read_bytes()
    encoding = decode(data, path.name, chosen)[1]
    if encoding.legacy and not chosen:
        refuse_mixed(data, path.name)

    def fit(separator: str) -> tuple[int, int]:
        """Headings recognised, then how many rows agree on a number of columns."""
        rows: list[Row] = []
        with suppress(ImportRefused):
            rows.extend(islice(filled(_rows(path, encoding.codec, separator)), ROWS_SEARCHED))
        widths = Counter(len(cells) for _number, cells in rows if len(cells) > 1)
        return find_header(rows, is_heading)[0], max(widths.values(), default=0)

    return table_of(_rows(path, encoding.codec, max(SEPARATORS, key=fit)), is_heading).read_in(encoding)


def _rows(path: Path, encoding: str, separator: str) -> Iterator[Row]:
    with path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding, newline="") as file:
        # Excel takes this line as an instruction, and does not show it.
        if file.readline(8).strip().lower() != f"sep={separator}".strip():
            file.seek(0)
        line = ""
        # Strict, because otherwise a stray quotation mark silently swallows the rows below it.
        reader = csv.reader((line := each for each in file), delimiter=separator, skipinitialspace=True, strict=True)
        number = 0
        while True:
            number, began = number + 1, reader.line_num
            try:
                yield number, next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                if "limit" in str(error) or "end of data" in str(error) or reader.line_num > began + 1:
                    message = _(
                        "Row %(row)d has a quotation mark that is never closed, "
                        "or a cell of over a million characters. Correct that row and try again."
                    )
                    raise ImportRefused(message % {"row": number}) from error
                # The stray mark stays within its line, which can be read leniently.
                yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
