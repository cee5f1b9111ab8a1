"""A museum run as its operator runs it: real commands in real processes."""

import os
import re
import shlex
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import psycopg2
import requests

from tests.support.servers import TIMEOUT_SECONDS, free_port, wait_for

CHECKOUT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent
PASSWORD = "a long walk indoors"
_NOT_INHERITED = ("AWS_", "DATABASE_URL", "DJANGO_", "ENFILADE_", "PYTHON", "REDIS_URL")


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Process:
    def __init__(self, command, environment, log):
        self.log_file = log
        with log.open("w") as output:
            self.popen = psutil.Popen(command, env=environment, cwd=log.parent, stdout=output, stderr=output)

    @property
    def log(self):
        return self.log_file.read_text()

    def wait_for_output(self, text):
        wait_for(lambda: text in self.log or self.popen.poll() is not None, repr(text))
        assert text in self.log, self.log

    def with_children(self):
        return [self.popen, *self.popen.children(recursive=True)] if self.popen.poll() is None else []

    def kill(self):
        """Send SIGKILL to this process and all its descendants, and wait for them to end."""
        family = self.with_children()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_for(lambda: not any(map(is_running, family)), "processes to die")
        self.popen.poll()


class HttpClient(requests.Session):
    """An HTTP client for one site."""

    def __init__(self, address):
        super().__init__()
        self.address, self.trust_env = address, False

    def request(self, method, url, **options):
        return super().request(method, self.address + url, **{"timeout": TIMEOUT_SECONDS} | options)

    def read(self, path):
        reply = self.get(path)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def paintings(self):
        return [painting["id"] for painting in self.read("/api/v1/paintings?limit=100")["items"]]

    def rate(self, painting, rating):
        return self.put(f"/api/v1/ratings/{painting}", json={"rating": rating})

    def ratings(self):
        return {item["painting"]["id"]: item["rating"] for item in self.read("/api/v1/ratings?limit=100")["items"]}

    def submit(self, path, **fields):
        """Open a page and send its form back."""
        page = self.get(path)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        return self.post(page.url.removeprefix(self.address), data=fields | {"csrfmiddlewaretoken": token})


class Site(Process):
    def __init__(self, command, environment, log, port):
        super().__init__(command, environment, log)
        self.port, self.address = port, f"http://127.0.0.1:{port}"

    def opened(self):
        self.wait_for_output("The museum is open")
        return self

    def client(self, token=None):
        client = HttpClient(self.address)
        if token:
            client.token, client.headers["Authorization"] = token, f"Bearer {token}"
        return client

    def visitor(self):
        return self.client(self.client().post("/api/v1/visitors").json()["token"])

    def first_curator(self):
        """A client signed in as a new curator, made with the link that `serve` printed."""
        curator = self.client()
        link = re.search(r"/admin/welcome/\S+", self.log)[0]
        reply = curator.submit(link, username="ada", email="ada@museum.example", password1=PASSWORD, password2=PASSWORD)
        assert reply.url.endswith("/admin/"), reply.text
        return curator


class Installation:
    """One ENFILADE_HOME, its settings, and the processes started with them."""

    def __init__(self, folder, **environment):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.home, self.processes = folder, folder / "home", []
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
        self.environment |= {
            "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}",
            "ENFILADE_HOME": str(self.home),
            "ENFILADE_EMBEDDINGS": "off",
            "AWS_EC2_METADATA_DISABLED": "true",
            **environment,
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            print(f"--- {shlex.join(map(str, process.popen.args))}\n{process.log[-4000:]}")

    def run(self, *arguments, succeeds=True):
        """Run `enfilade ARGUMENTS` to its end, and return its output."""
        process = self.start("enfilade", *arguments)
        code = process.popen.wait(TIMEOUT_SECONDS)
        assert (code == 0) == succeeds, process.log
        assert "Traceback" not in process.log, process.log
        return process.log

    def python(self, code):
        return self.run("shell", "--no-imports", "--command", code).strip()

    def start(self, *command):
        self.processes.append(Process(list(map(str, command)), self.environment, self._next_log()))
        return self.processes[-1]

    def start_site(self, *arguments, port=None, command=("enfilade", "serve")):
        port = port or free_port()
        whole = [*command, "--host", "127.0.0.1", "--port", port, "--workers", 1, *arguments]
        self.processes.append(Site(list(map(str, whole)), self.environment, self._next_log(), port))
        return self.processes[-1]

    def serve(self, *arguments, **options):
        return self.start_site(*arguments, **options).opened()

    def sql(self, query):
        url = self.environment.get("DATABASE_URL")
        connection = psycopg2.connect(url) if url else sqlite3.connect(self.home / "museum.sqlite3", timeout=60)
        with closing(connection), connection:
            cursor = connection.cursor()
            cursor.execute(query)
            return cursor.fetchall() if cursor.description else []

    def count(self, rows):
        return self.sql(f"SELECT count(*) FROM {rows}")[0][0]

    def enqueue(self, kind, argument=""):
        self.sql(
            "INSERT INTO museum_job (kind, argument, state, attempts, available_at, done, total, message, created_at) "
            f"VALUES ('{kind}', '{argument}', 'queued', 0, '2000-01-01', 0, 0, '', CURRENT_TIMESTAMP) "
            "ON CONFLICT DO NOTHING"
        )

    def wait_for_job(self, kind, state="done"):
        wait_for(lambda: self.count(f"museum_job WHERE kind = '{kind}' AND state = '{state}'"), f"{kind} to be {state}")

    def wait_for_model(self, column, value):
        newest = f"SELECT {column} FROM recommender_tastemodel ORDER BY id DESC LIMIT 1"
        wait_for(lambda: self.sql(newest) == [(value,)], f"a model of {value} {column}")

    def _next_log(self):
        return self.folder / f"process-{len(self.processes)}.log"
