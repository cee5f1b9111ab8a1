import os
import signal
import socket
import sys
import threading
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from enfilade.curators.invitations import first_run_path
from enfilade.serving import first_import, server
from enfilade.serving.children import Child, run_child, supervise
from enfilade.storage.integrity import check_sqlite_file
from enfilade.storage.museum_id import media_place
from enfilade.storage.outages import outages_as_command_errors
from enfilade.web.health import storage_state
from enfilade.web.static import collect_static_files
from museum.images.originals import remedy_for_missing
from museum.jobs import enqueue
from recommender.pictures import model_files


class Command(BaseCommand):
    help = "Run the site and, unless REDIS_URL is set, its background jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="The default is 8000.")
        parser.add_argument(
            "--collection", metavar="SOURCE", help="What to hang first, if the museum has no paintings yet."
        )
        parser.add_argument(
            "--host", default="127.0.0.1", help="The address to listen on. The default is this machine only."
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=server.default_workers(),
            help="Web processes. The default is one for each core, up to four.",
        )

    def handle(self, *, host: str, port: int, workers: int, collection: str | None, **options: Any) -> None:
        if not 0 < port < 65536 or workers < 1:
            raise CommandError("--port should be from 1 to 65535, and --workers at least 1.")
        host = _numeric(host)
        server.require_free_port(host, port)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self._get_ready(collection)
        except KeyboardInterrupt:
            sys.exit("Stopped. The same command carries on from here.")
        server.require_free_port(host, port)
        self._serve(host, port, workers)

    def _get_ready(self, collection: str | None) -> None:
        """The import has a process of its own, so that its memory is given back."""
        importer = None
        if notice := model_files.download_notice():
            self._say(notice)
        if not self._check_storage():
            collection = None
        if collection and first_import.is_needed(collection):
            self._say(f"Hanging {collection} before the doors open.")
            importer = Child("enfilade.serving.first_import.run", collection)
        elif advice := first_import.advice(collection):
            self._say(advice)
        try:
            if not settings.DEBUG:
                collect_static_files()
            if importer and importer.wait():
                raise CommandError(f"{collection} could not be hung, so the doors stay shut.")
        finally:
            if importer:
                importer.stop()

    def _check_storage(self) -> bool:
        """Report any trouble. The site starts all the same, for whatever still works and for /healthz."""
        try:
            with outages_as_command_errors():
                check_sqlite_file()
                if storage_state() == "missing":
                    self.stderr.write(f"Original images are missing from {media_place()}. {remedy_for_missing()}")
                for kind in ("check_originals", "expire_copies", "embeddings"):
                    enqueue(kind)
        except CommandError as error:
            self.stderr.write(str(error))
            return False
        return True

    def _serve(self, host: str, port: int, workers: int) -> None:
        everywhere = ip_address(host).is_unspecified
        reachable = ("::1" if ":" in host else "127.0.0.1") if everywhere else host
        name = f"[{reachable}]" if ":" in reachable else reachable
        os.environ["ENFILADE_ALLOWED_HOSTS"] = " ".join([*settings.ALLOWED_HOSTS, name])
        welcome = _welcome(settings.PUBLIC_URL or f"http://{name}:{port}")
        if everywhere and not settings.PUBLIC_URL:
            welcome += "\nTo let other machines in, set ENFILADE_URL to the address that they will use."
        connection.close()

        stop = threading.Event()
        helpers = [threading.Thread(target=self._announce, args=(reachable, port, welcome, stop))]
        if not settings.REDIS_URL:
            runner = ("job runner", "museum.jobs.worker.work", stop)
            helpers.append(threading.Thread(target=supervise, args=runner))
        elif settings.EMBEDDINGS and not model_files.is_ready():
            preparer = ("enfilade.serving.image_model.prepare_for_search", stop)
            helpers.append(threading.Thread(target=run_child, args=preparer))
        for helper in helpers:
            helper.start()
        try:
            server.run(host, port, workers, server.load_site)
        finally:
            stop.set()
            for helper in helpers:
                helper.join()

    def _announce(self, host: str, port: int, welcome: str, stop: threading.Event) -> None:
        while not stop.wait(0.1):
            if server.is_answering(host, port):
                self._say(welcome)
                return

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _numeric(host: str) -> str:
    try:
        return host if ":" in host else socket.gethostbyname(host)
    except OSError as error:
        raise CommandError(f"--host should be an address of this machine, such as 0.0.0.0: {error}") from error


def _welcome(address: str) -> str:
    lines = [f"The museum is open at {address}/"]
    if settings.REDIS_URL:
        lines.append("REDIS_URL is set, so background jobs are left to Celery's worker and beat.")
    if path := first_run_path():
        lines.append(f"Create the first curator with this link, which works once:\n{address}{path}")
    return "\n".join(lines)
