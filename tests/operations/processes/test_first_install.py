"""The Makefile's first step, on machines where it cannot work yet."""

import shutil
import subprocess
import sys

import pytest

from tests.support.processes import CHECKOUT
from tests.support.skipping import skip_for_lack_of

ENVIRONMENT = ".venv/pyvenv.cfg"


@pytest.fixture
def make(install):
    """Runs make beside a copy of the Makefile, with a Python that runs `flaw` as it starts."""
    if not shutil.which("make"):
        skip_for_lack_of("make: install the `make` package")
    place = install(PYTHONPATH=".", PYTHONDONTWRITEBYTECODE="1", MAKEFLAGS="")
    for name in ("Makefile", "requirements.txt", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, place.folder)

    def run(target, flaw=""):
        (place.folder / "sitecustomize.py").write_text(f"import sys; {flaw}")
        process = place.start("make", target, f"PYTHON={sys.executable}")
        return process.popen.wait(240), process.log

    run.venv = place.folder / ".venv"
    return run


@pytest.mark.parametrize(
    ("flaw", "advice"),
    [("sys.version_info = (3, 9, 18)", "Python 3.11 or later"), ("sys.modules['ensurepip'] = None", "python3-venv")],
)
def test_an_unfit_python_is_named_and_leaves_nothing_behind(make, flaw, advice):
    code, said = make("run", flaw)
    assert code != 0
    assert advice in said
    assert "Traceback" not in said
    assert not make.venv.exists()


def test_a_broken_environment_is_made_again_and_a_sound_one_is_kept(make):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", make.venv], check=True)
    stamp = make.venv / ".installed"
    stamp.touch()
    assert make(ENVIRONMENT)[0] == 0
    assert (make.venv / "bin" / "pip").exists()
    assert not stamp.exists()
    stamp.touch()
    assert make("install")[0] == 0
    assert stamp.exists()
