"""The sentences in which a report says what concerns many rows at once."""

from collections import Counter
from collections.abc import Collection, Iterator

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.images.sizes import SMALL_IMAGE
from museum.importing.languages import museums_languages
from museum.importing.object_types import named
from museum.importing.report import Report
from museum.importing.tables import encoding_name
from museum.languages import name_of
from museum.name_edits import deleted_names
from museum.text import fold

SUBJECTS_NAMED = 5
RIGHTS_NAMED = 3


def all_of(report: Report) -> list[str]:
    """The first two are not among `report.notes`, since a preview shows them beside their choices."""
    return [*filter(None, [on_encoding(report.encoding, report.accented_word), on_types(report)]), *report.notes]


def on_encoding(codec: str, accented_word: str) -> str:
    note = _("The file is not in Unicode, and was read as %(encoding)s. Check that “%(word)s” is spelt rightly.")
    return note % {"encoding": encoding_name(codec), "word": accented_word} if codec else ""


def on_types(report: Report) -> str:
    if report.held_back:
        note = _("Works that are not paintings are held back as drafts: %(count)s. They are: %(types)s.")
        return note % {"count": intcomma(report.held_back.total()), "types": named(report.held_back)}
    if left_out := report.types.left_out():
        note = _("Rows of other object types than those chosen are left out: %(count)s. They are: %(types)s.")
        return note % {"count": intcomma(left_out.total()), "types": named(left_out)}
    return ""


def summary(report: Report) -> Iterator[str]:
    if missing := report.types.missing():
        yield _("No row that was read is of these object types: %(types)s.") % {"types": "; ".join(missing)}
    if names := deleted_names(report.names):
        note = _(
            "A curator deleted these artists or styles, so they are left out until one adds them again: %(names)s."
        )
        yield note % {"names": "; ".join(names)}
    if labels := sorted(report.deleted_labels):
        note = _("A curator deleted these label fields, so they are left out until one adds them again: %(names)s.")
        yield note % {"names": "; ".join(labels)}
    if labels := sorted(report.exposed_labels):
        note = _("Private texts are left out, since visitors see these label fields: %(names)s. Hide or rename them.")
        yield note % {"names": "; ".join(labels)}
    yield from on_languages(report.languages)
    if report.kept_translations:
        note = _("Translations that a curator wrote, and that stay in place of the file's: %(count)s.")
        yield note % {"count": intcomma(report.kept_translations)}
    yield from _on_subjects(report)
    yield from _on_makers_and_images(report)
    yield from _on_small_images(report)
    yield from _on_rights(report)
    if unchecked := sum(row.fetched.unchecked for row in report.rows):
        note = _("Images that were found but not opened yet: %(count)s. The import reports any that are damaged.")
        yield note % {"count": intcomma(unchecked)}


def on_languages(codes: Collection[str]) -> Iterator[str]:
    if not codes or set(codes) == {(languages := museums_languages()).catalogue}:
        return
    yield _("Languages found: %(languages)s.") % {"languages": ", ".join(sorted(map(name_of, codes)))}
    if unseen := set(codes) - {*languages.offered, languages.catalogue}:
        note = _("Visitors will see these once they are ticked under Languages: %(languages)s.")
        yield note % {"languages": ", ".join(sorted(map(name_of, unseen)))}


def _on_subjects(report: Report) -> Iterator[str]:
    """A wrong column or separator shows in their number, and in the commonest."""
    if deleted := deleted_names([("subject", name) for name in report.subjects]):
        note = _("A curator deleted these subjects, so they are left out until one adds them again: %(names)s.")
        yield note % {"names": Truncator("; ".join(deleted)).chars(500)}
    rows: Counter[str] = Counter()
    first_spellings: dict[str, str] = {}
    for name, count in report.subjects.items():
        rows[first_spellings.setdefault(fold(name), name)] += count
    if rows:
        names = "; ".join(f"{name} ({intcomma(count)})" for name, count in rows.most_common(SUBJECTS_NAMED))
        note = _("Different subjects read: %(count)s. The commonest: %(names)s.")
        yield note % {"count": intcomma(len(rows)), "names": names}


def _on_makers_and_images(report: Report) -> Iterator[str]:
    """The first rows of a table may have none of these, so each gets an example."""
    for tally, note in (
        (report.several_makers, _("Works with several makers: %(count)s, such as “%(example)s”.")),
        (report.qualified, _("Works with a qualified attribution: %(count)s, such as “%(example)s”.")),
        (report.several_images, _("Works with several images: %(count)s, such as “%(example)s”.")),
        (
            report.outdated_translations,
            _("Works in which a text changes but not its translation: %(count)s, such as “%(example)s”."),
        ),
        (report.loosened, _("Works whose image use becomes freer: %(count)s, such as “%(example)s”.")),
    ):
        if tally.count:
            yield note % {"count": intcomma(tally.count), "example": Truncator(tally.example).chars(160)}


def _on_small_images(report: Report) -> Iterator[str]:
    if small := report.small_images:
        note = _("Images under %(limit)d px, which are too small to show well: %(count)s. They are: %(names)s.")
        names = Truncator("; ".join(small)).chars(500)
        yield note % {"limit": SMALL_IMAGE, "count": intcomma(len(small)), "names": names}


def _on_rights(report: Report) -> Iterator[str]:
    if report.restricted:
        note = _("Works whose images start restricted, so that they are shown small and with no zoom: %(count)s.")
        reasons = [note % {"count": intcomma(report.restricted.total())}]
        if notices := [text for text, _count in report.restricted.most_common() if text]:
            shown = [f"“{Truncator(text).chars(60)}”" for text in notices[:RIGHTS_NAMED]]
            note = _("Their rights say that they are in copyright: %(notices)s.")
            reasons.append(note % {"notices": "; ".join(shown) + ("; …" if notices[RIGHTS_NAMED:] else "")})
        if asked := report.restricted[""]:
            reasons.append(_("The file asks for it on %(count)s.") % {"count": intcomma(asked)})
        yield " ".join(reasons)
    if report.withheld:
        yield _("Works whose images are withheld, as the file asks: %(count)s.") % {"count": intcomma(report.withheld)}
