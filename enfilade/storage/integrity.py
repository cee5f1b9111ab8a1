"""Finding out whether the database is damaged: quickly for /healthz, and in full as a job."""

from datetime import timedelta

from django.apps import apps
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from enfilade.backups.tables import tables_of
from museum.damage import CHECK_JOB, Damaged, damage_seen_at, forget_damage, is_damage
from museum.jobs import JobError, Progress, Task
from museum.jobs.queue import last_failure
from museum.models import Job


def check_sqlite_file(*, thorough: bool = False) -> None:
    """Read every page. A thorough check, several times slower, also compares each index with its table."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)")
            (finding,) = cursor.fetchone()
        if finding != "ok":
            raise Damaged(finding.removeprefix("*** in database main ***").strip())


def _read_each_table(query: str) -> None:
    reads = (f"({query.format(connection.ops.quote_name(table))})" for table in tables_of(apps))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(reads)}")


def _read_first_rows() -> None:
    _read_each_table(f"SELECT 1 FROM {{}} {'NOT INDEXED' if connection.vendor == 'sqlite' else ''} LIMIT 1")


def is_damaged() -> bool:
    """Quick at any size: each table's first row, and what requests and the last full check have met."""
    try:
        _read_first_rows()
        return _damage_is_known()
    except DatabaseError as error:
        if is_damage(error):
            return True
        raise


def _damage_is_known(eager: bool = False) -> bool:
    # The check may have passed on another machine, which cannot remove this one's note.
    passed = Job.objects.filter(kind=CHECK_JOB, state=Job.State.DONE)
    seen = damage_seen_at()
    return bool(last_failure(CHECK_JOB) or (seen and not passed.filter(finished_at__gt=seen).exists()))


@Task(CHECK_JOB, gettext_lazy("Check the database for damage"), rank=63, every=timedelta(hours=6), due=_damage_is_known)
def check_database(argument: str, progress: Progress) -> str:
    try:
        check_sqlite_file(thorough=True)
        if connection.vendor == "postgresql":  # Counting whole rows, so that no index answers for its table.
            _read_each_table("SELECT count(whole.*) FROM {} whole")
        _read_first_rows()
    except DatabaseError as error:
        if is_damage(error):
            raise JobError(_("The museum's database is damaged: %s") % error) from error
        raise
    forget_damage()
    return _("No damage found.")
