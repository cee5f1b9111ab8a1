"""The media belong to one museum. A mark among them holds the key that is also in its database.

Media or a database from before there were keys are matched by the originals that they have in common.
"""

import re
import secrets
from io import BytesIO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from enfilade.storage.database import table_names
from museum.images import files
from museum.models import Identity, Picture, Source

ID_FILE = "museum-id"
# Plain SQL, because the database may not have been migrated yet.
_SAMPLE_ORIGINALS = """
    SELECT picture.original FROM museum_picture picture
    JOIN museum_painting painting ON painting.picture_id = picture.id
    JOIN museum_source source ON source.id = painting.source_id WHERE source.key = %s
"""
_UNFINISHED_IMPORTS = "SELECT state FROM museum_import WHERE state IN ('running', 'stopped')"
_REMEDIES = """\
- If its database was moved, or DATABASE_URL has changed, put that back.
- If its database is lost, run `enfilade restore_copy` to see the daily copies, or `enfilade restore FILE --overwrite`.
- To move it to another database, back it up with the old settings and restore it with the new.
- To start another museum, give it its own ENFILADE_HOME, and its own bucket if it uses S3."""


def media_key() -> str:
    """Empty if there is no mark, or it cannot be read as one."""
    mark = files.read(ID_FILE).strip()
    return mark.decode() if re.fullmatch(rb"[0-9a-f]{32}", mark) else ""


def database_key() -> str:
    if Identity._meta.db_table not in table_names():
        return ""
    return Identity.objects.values_list("key", flat=True).first() or ""


def mostly_overlap(these: set[str], those: set[str]) -> bool:
    """Whether most of the smaller set is in the larger, as with an older and a newer state of one collection."""
    return 2 * len(these & those) > min(len(these), len(those))


def require_own_media() -> None:
    """Stop unless this database and these media are one museum's, or the media are nobody's. Changes nothing."""
    in_media, key = media_key(), database_key()
    if Picture._meta.db_table not in table_names():
        if in_media or files.stored_originals():
            raise CommandError(_refusal("is missing or empty"))
    elif not (in_media == key if in_media and key else _originals_match()):
        adopt = "- If you are sure that they belong together, run `enfilade adopt_media`."
        raise CommandError(f"{_refusal('belongs to another museum')}\n{adopt}")


def _originals_match() -> bool:
    # Every museum's sample is the same, and so proves nothing.
    sample = _column(_SAMPLE_ORIGINALS, Source.SAMPLE)
    stored, named = files.stored_originals() - sample, _column("SELECT original FROM museum_picture") - sample
    if stored and not named:  # A first import that was killed may have stored files, and no row for them.
        return bool(_column(_UNFINISHED_IMPORTS))
    return not stored or mostly_overlap(stored, named)


def _column(query: str, *values: str) -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return {value for (value,) in cursor.fetchall()}


def media_place() -> str:
    return f"the bucket {settings.S3_BUCKET}" if settings.S3_BUCKET else str(settings.MEDIA_ROOT)


def _refusal(fault: str) -> str:
    name = connection.settings_dict["NAME"]
    database = name if connection.vendor == "sqlite" else f"“{name}” that DATABASE_URL names"
    message = f"There is a museum in {media_place()}, but the database {database} {fault}. Nothing was changed."
    return f"{message}\n{_REMEDIES}"


def share_key_with_media() -> None:
    """Give both the same key. Empty media get none while there are pictures: the real ones may yet come back."""
    if media_key() or not Picture.objects.exists() or files.stored_originals():
        write_media_key(ensure_key(media_key()))


def ensure_key(preferred: str = "") -> str:
    """The database's key, which is made if it has none."""
    return Identity.objects.get_or_create(pk=1, defaults={"key": preferred or secrets.token_hex(16)})[0].key


def write_media_key(key: str) -> None:
    if media_key() != key:
        files.write(ID_FILE, BytesIO(f"{key}\n".encode()), durable=True)
