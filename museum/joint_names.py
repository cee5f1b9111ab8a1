"""Artists whose one name holds several makers or a qualifier, as "Rubens; Brueghel" and "Workshop of Rubens" do."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from museum import maker_edits, name_edits
from museum.changes import changing_collection
from museum.importing.parsing.artists import may_be_several, possible_makers, read_makers
from museum.importing.records import RecordMaker
from museum.models import Artist, SplitName
from museum.models.makers import Maker
from museum.reports import Reporter, more_than

LIVE_ARTISTS = 1000
MOST_LISTED = 10_000


def proposed_makers(name: str, dates: str) -> list[RecordMaker]:
    """Empty where the name is one artist's, and no more."""
    makers = read_makers(name, dates)
    if len(makers) == 1 and may_be_several(makers[0].name):
        makers = possible_makers(name)
    return makers if len(makers) > 1 or any(maker.qualifier or maker.role for maker in makers) else []


def find_joint_names() -> list[int]:
    artists = Artist.objects.filter(kept_whole=False).values_list("pk", "name", "dates")
    return [pk for pk, name, dates in artists if proposed_makers(name, dates)][:MOST_LISTED]


JOINT_NAMES = Reporter(
    "joint_names", _("Look for names to split"), find_joint_names, lambda: more_than(LIVE_ARTISTS, Artist.objects.all())
)


def joint_names() -> QuerySet[Artist]:
    """Those that no curator has decided on."""
    report = JOINT_NAMES.read()
    return Artist.objects.filter(pk__in=report.content if report else [], kept_whole=False)


def split(joint: Artist, makers: Sequence[Maker]) -> list[int]:
    """The makers take its place on each of its paintings, whose ids are returned. Its address leads to the first."""

    def replacements(old: Maker) -> list[Maker]:
        return [Maker(new.artist, new.qualifier or old.qualifier, new.role or old.role) for new in makers]

    with changing_collection():
        paintings = maker_edits.replace_artists({joint.pk}, replacements)
        if all(maker.artist != joint for maker in makers):
            _remember(joint, makers)
            _hand_over(joint, makers[0].artist, alone=len(makers) == 1)
    return paintings


def _remember(joint: Artist, makers: Sequence[Maker]) -> None:
    parts = [
        RecordMaker(name=artist.name, dates=artist.dates, qualifier=qualifier, role=role).as_values()
        for artist, qualifier, role in makers
    ]
    for key in {joint.key, *joint.aliases.values_list("key", flat=True)}:
        if key and not Artist.objects.filter(key=key).exclude(pk=joint.pk).exists():
            SplitName.objects.update_or_create(key=key, defaults={"makers": parts})


def _hand_over(joint: Artist, heir: Artist, *, alone: bool) -> None:
    heir.refresh_from_db()
    if alone and heir.key in joint.key:
        joint.sort_name = ""
        name_edits.inherit(heir, joint)
    else:
        name_edits.join_texts(heir, joint, "biography")
    # Its addresses alone: by its name, an import or a search would take the first maker for all of them.
    joint.aliases.exclude(slug="").update(artist=heir, key="", name="")
    heir.aliases.create(slug=joint.slug)
    joint.delete()
    heir.save()
