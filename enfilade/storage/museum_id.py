"""Keeps a database from being used with another museum's media. Both hold the same random key.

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
from museum.models import Import, MuseumKey, Picture, Source

ID_FILE = "museum-id"
_REMEDIES = """\
- If its database was moved, or DATABASE_URL has changed, put that back.
- If its database is lost, run `enfilade restore_copy` to see the daily copies, or `enfilade restore FILE --overwrite`.
- To move it to another database, back it up with the old settings and restore it with the new.
- To start another museum, give it its own ENFILADE_HOME, and its own bucket if it uses S3."""


def media_key() -> str:
    """Empty if the file is missing or damaged."""
    key = files.read(ID_FILE).strip()
    return key.decode() if re.fullmatch(rb"[0-9a-f]{32}", key) else ""


def database_key() -> str:
    if MuseumKey._meta.db_table not in table_names():
        return ""
    return MuseumKey.objects.values_list("key", flat=True).first() or ""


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
    """The database may not have been migrated yet, so this reads only columns that every release has."""
    originals = Picture.objects.values_list("original", flat=True)
    # Every museum's sample is the same, and so proves nothing.
    sample = set(originals.filter(paintings__source__key=Source.SAMPLE))
    stored, named = files.stored_originals() - sample, set(originals) - sample
    if stored and not named:  # A first import that was killed may have stored files, and no row for them.
        return Import.objects.filter(state__in=[Import.State.RUNNING, Import.State.STOPPED]).exists()
    return not stored or mostly_overlap(stored, named)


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
    return MuseumKey.objects.get_or_create(pk=1, defaults={"key": preferred or secrets.token_hex(16)})[0].key


def write_media_key(key: str) -> None:
    if media_key() != key:
        files.write(ID_FILE, BytesIO(f"{key}\n".encode()), durable=True)
