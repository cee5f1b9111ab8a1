"""Going through the import pages with a test client."""

import io

from django.core.management import call_command

from museum.jobs.running import run_job
from museum.models import Job

ADD = "/admin/museum/import/add/"


def upload(client, *paths):
    return client.post(ADD, {"files": [path.open("rb") for path in paths]}).url


def text(client, url):
    return client.get(url).content.decode()


def answer(client, url, **changes):
    """Send the preview's form back as a browser would."""
    fields = client.get(url).context["form"].initial
    return client.post(url, fields | {"reading": "yes"} | changes)


def work():
    for job in Job.objects.filter(kind__in=["preview_import", "import", "undo_import"], state="queued"):
        run_job(job.pk)


def said(source, *options):
    """What the command prints."""
    out = io.StringIO()
    call_command("import_paintings", str(source), *map(str, options), stdout=out, stderr=io.StringIO())
    return out.getvalue()
