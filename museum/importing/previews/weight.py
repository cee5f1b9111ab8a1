"""How much work it is to read some uploads, told from their names and sizes alone."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from museum.importing.tables import TABLE_SUFFIXES, WORKBOOK_SUFFIXES

# Weights are in bytes of a CSV file that takes as long. Up to this one, a preview takes a second or two.
HEAVIEST_AT_ONCE = 500_000
EACH_FILE = 1000
# A workbook is packed, and so is a zip within a zip.
PACKED_SUFFIXES = WORKBOOK_SUFFIXES | {".zip"}
PACKED_BYTE = 3
# An image is only copied and checked, not parsed.
OTHER_BYTE = 1 / 400


def weight_of(files: Iterable["UploadedFile[Any]"]) -> int:
    return round(sum(_weight(name, size) for file in files for name, size in _contents(file)))


def _contents(file: "UploadedFile[Any]") -> list[tuple[str, int]]:
    name = file.name or ""
    if name.lower().endswith(".zip"):
        # The preview says what is wrong with a damaged one.
        with suppress(zipfile.BadZipFile, NotImplementedError, ValueError, OSError), zipfile.ZipFile(file) as archive:
            return [(member.filename, min(member.file_size, 2**40)) for member in archive.infolist()]
    return [(name, file.size or 0)]


def _weight(name: str, size: int) -> float:
    suffix = PurePosixPath(name).suffix.lower()
    each_byte = PACKED_BYTE if suffix in PACKED_SUFFIXES else 1 if suffix in TABLE_SUFFIXES else OTHER_BYTE
    return EACH_FILE + size * each_byte
