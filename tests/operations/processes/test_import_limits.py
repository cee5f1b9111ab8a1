"""Files past a limit, given to a command that the kernel would stop if the limit did not hold."""

import struct
import zipfile
import zlib

import openpyxl
import psutil
import pytest

from tests.support.collection import image_bytes
from tests.support.processes import Installation
from tests.support.servers import TIMEOUT_SECONDS

MEMORY_BYTES, CPU_SECONDS = 2**30, 60


def heavy_table(path):
    with path.open("wb") as file:
        file.truncate(500_000_001)


def far_flung_workbook(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "title", "x"
    book.save(path)


def swelling_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("scan.tif", "w") as member:
        for _ in range(250):
            member.write(bytes(2**20))


def folder_with_a_vast_image(path):
    png = bytearray(image_bytes())
    png[16:24] = struct.pack(">II", 60_000, 60_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    path.mkdir()
    (path / "vast.png").write_bytes(png)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("heavy.csv", heavy_table, "500 MB"),
        ("long.csv", lambda path: path.write_text("title\n" + "A\n" * 500_001), "500,000"),
        ("wordy.csv", lambda path: path.write_text("id,title\n1," + "a" * 2_000_000), "characters"),
        ("deep.json", lambda path: path.write_text("[" * 1_000_000), "nested too deeply"),
        ("wide.xlsx", far_flung_workbook, "cell"),
        ("swelling.zip", swelling_zip, "unpack"),
        ("scans", folder_with_a_vast_image, "megapixels"),
    ],
)
def test_an_import_past_a_limit_names_it(tmp_path, name, make, cause):
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("needs Linux, to cap another process")
    make(tmp_path / name)
    with Installation(tmp_path / "museum", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1") as museum:
        command = museum.start("enfilade", "import_paintings", tmp_path / name)
        command.popen.rlimit(psutil.RLIMIT_DATA, (MEMORY_BYTES,) * 2)
        command.popen.rlimit(psutil.RLIMIT_CPU, (CPU_SECONDS,) * 2)
        assert command.popen.wait(TIMEOUT_SECONDS) in (0, 1)
        assert cause in command.log
        assert "Traceback" not in command.log
        assert museum.count("museum_painting WHERE status = 'hung'") == 0
