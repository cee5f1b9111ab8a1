"""The product's settings, kept away from any real museum and from the network."""

# ruff: noqa: E402
import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("ENFILADE_") and "_TESTS_" not in name]:
    del os.environ[name]
os.environ["ENFILADE_HOME"] = tempfile.mkdtemp(prefix="enfilade-tests-")
atexit.register(shutil.rmtree, os.environ["ENFILADE_HOME"], ignore_errors=True)
os.environ["ENFILADE_EMBEDDINGS"] = "off"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ.pop("REDIS_URL", None)
# Tests already run on every core, and threads that spin while they wait for one make small matrices slow.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from enfilade.settings import *  # noqa: F403
from enfilade.settings import DATABASES, HOME

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production, so that threads and live servers get real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
