"""Real servers on free loopback ports.

`python -m tests.support.servers COMMAND...` runs a command with TEST_DATABASE_URL naming a new PostgreSQL.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psycopg2
import pytest
import redis

from tests.support.certificates import self_signed
from tests.support.skipping import skip_for_lack_of

TIMEOUT_SECONDS = 240


def wait_for(condition, what, seconds=TIMEOUT_SECONDS):
    """Poll the condition, and return its first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def free_port():
    """A port below the range of outgoing connections, so that it stays free while its server restarts."""
    while True:
        port = 12000 + secrets.randbelow(18000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Server:
    """A server process, which keeps its port and its folder when it is stopped and started again."""

    stop_signal = signal.SIGTERM
    account = {}

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="enfilade-server-"))
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        if self.process and self.process.poll() is None:
            return
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.account
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), type(self).__name__)
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(TIMEOUT_SECONDS)

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class PostgreSQL(Server):
    stop_signal = signal.SIGINT  # Without waiting for clients to leave.

    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        places = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
        initdb = shutil.which("initdb", path=os.pathsep.join(places))
        if not initdb:
            skip_for_lack_of("PostgreSQL: install the `postgresql` package")
        super().__init__()
        self.programs = Path(initdb).parent
        if os.geteuid() == 0:  # It refuses to run as root.
            self.account = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        create = [initdb, "-D", "data", "-U", "enfilade", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, cwd=self.folder, check=True, capture_output=True, **self.account)

    def command(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F", "-N", "200"]
        return [self.programs / "postgres", "-D", "data", *options]

    def url(self, name):
        return f"postgres://enfilade@127.0.0.1:{self.port}/{name}"

    def is_ready(self):
        with suppress(psycopg2.OperationalError), closing(psycopg2.connect(self.url("postgres"))):
            return True
        return False

    def new_database(self):
        name = f"museum_{secrets.token_hex(4)}"
        with closing(psycopg2.connect(self.url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    def __init__(self):
        if not shutil.which("redis-server"):
            skip_for_lack_of("Redis: install the `redis-server` package")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class SecureRedis(Redis):
    """Speaks only TLS, as `localhost`."""

    def __init__(self):
        super().__init__()
        self.certificate, self._key = self_signed(self.folder)

    def command(self):
        files = ["--tls-cert-file", self.certificate, "--tls-key-file", self._key]
        return [*super().command(), "--port", "0", "--tls-port", str(self.port), *files, "--tls-auth-clients", "no"]


class S3(Server):
    """Moto's S3-compatible server, with one private bucket."""

    bucket = "museum"

    def command(self):
        return [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(self.port)]

    def start(self):
        import boto3

        super().start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            "ENFILADE_S3_BUCKET": self.bucket,
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_DEFAULT_REGION": "us-east-1",
        }
        self.client = boto3.client(
            "s3", "us-east-1", endpoint_url=self.url, aws_access_key_id="test", aws_secret_access_key="test"
        )
        self.client.create_bucket(Bucket=self.bucket)

    def names(self):
        return [item["Key"] for item in self.client.list_objects_v2(Bucket=self.bucket).get("Contents", [])]


if __name__ == "__main__":
    try:
        with PostgreSQL() as server:
            code = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.new_database()})
    except pytest.skip.Exception as reason:
        sys.exit(f"This {reason}.")
    sys.exit(code)
