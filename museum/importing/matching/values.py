"""A record's values, makers, images and label texts, as the museum would hold them."""

from dataclasses import replace

from django.utils.translation import gettext as _

from museum.importing.fields import DERIVED, FLAG_FIELDS, LIST_FIELDS, LONGEST, PUBLIC_SIZE, TEXT_FIELDS, Values
from museum.importing.parsing.artists import read_makers
from museum.importing.parsing.columns import is_address
from museum.importing.parsing.export_cells import ExportedRow
from museum.importing.parsing.lists import MOST_NAMES, usable_name, usable_names
from museum.importing.records import MOST_IMAGES, Record, RecordImage
from museum.importing.tables.cells import one_line, parse_number, tidy
from museum.lifespans import different_people
from museum.models import ImageUse
from museum.models.makers import LONGEST_ROLE, byline
from museum.models.paintings import SMALLEST_PUBLIC_SIZE
from museum.qualifiers import attribution
from museum.text import fold

# Of one painting, unless it comes from an export.
MOST_MAKERS = 50
LONGEST_CAPTION = 255
LONGEST_LINK = 200
_LONGEST_PART = {"name": 255, "dates": 255, "sort_name": 255, "qualifier": LONGEST_ROLE, "role": LONGEST_ROLE}
_TEXTS = [name for name in (*TEXT_FIELDS, "style_introduction") if name not in ("artist", "artist_dates")]
_CUT = {name: longest for name, longest in LONGEST.items() if longest and name in _TEXTS and name != "image_use"}
_FLAGS = {"yes": True, "true": True, "no": False, "false": False, "": None}


def clean_maker(maker: Values) -> Values:
    """A link that is no address is left out."""
    cleaned = {part: tidy(text) if part == "biography" else one_line(text) for part, text in maker.items()}
    if not _is_link(cleaned.get("link", "")):
        del cleaned["link"]
    return {part: text[: _LONGEST_PART.get(part)] for part, text in cleaned.items()}


def credited(maker: Values) -> str:
    """Such as "Workshop of Rubens"."""
    return attribution(maker["name"], maker.get("qualifier", ""))


def _is_link(text: str) -> bool:
    return not text or (is_address(text) and len(text) <= LONGEST_LINK)


class RecordReader:
    """What it cannot take, it lists among its `problems`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.export = ExportedRow(record.export_key, record.export_cells) if record.export_key else None
        self.problems: list[str] = []

    def makers(self) -> list[Values] | None:
        """None if the record does not speak of them."""
        record = self.record
        if self.export:
            given = self.export.makers()
        elif record.makers is not None:
            given = [maker.as_values() for maker in record.makers]
        elif record.artist is not None:
            given = [maker.as_values() for maker in read_makers(tidy(record.artist), self._dates())]
        else:
            return None
        for link in (maker["link"] for maker in given if not _is_link(maker.get("link", ""))):
            self._not_read(link, _("An artist's link is an address, such as https://www.wikidata.org/wiki/Q296."))
        makers = [maker for maker in map(clean_maker, given) if fold(maker.get("name", ""))]
        if self.export or len(makers) < 2:
            return makers
        if len(makers) > MOST_MAKERS:
            message = _("It has %(count)d makers, and only the first %(limit)d were read.")
            self.problems.append(message % {"count": len(makers), "limit": MOST_MAKERS})
        return _each_once(makers[:MOST_MAKERS])

    def _dates(self) -> str:
        dates = self.record.artist_dates or ""
        # With several artists, whose dates they are cannot be told.
        return "" if "|" in dates or ") (" in dates else one_line(dates).strip("()")

    def images(self) -> list[RecordImage]:
        record = self.record
        images = [RecordImage(record.image, record.image_name, record.image_problem, record.image_caption)]
        images += record.further_images or []
        if self.export and ((named := self.export.images(images)) or self.export.is_edited("image")):
            images = named
        elif len(images) > MOST_IMAGES:
            message = _("It has %(count)d images, and only the first %(limit)d were read.")
            self.problems.append(message % {"count": len(images), "limit": MOST_IMAGES})
            del images[MOST_IMAGES:]
        if not any(each.image or each.name or each.problem or each.caption is not None for each in images):
            return []
        return [
            replace(each, caption=one_line(each.caption)[:LONGEST_CAPTION]) if each.caption else each for each in images
        ]

    def labels(self) -> dict[str, str]:
        texts = self.export.labels() if self.export else {}
        return {name: tidy(text) for name, text in (texts or self.record.label_values).items() if fold(name)}

    def values(self, makers: list[Values] | None) -> Values:
        """Fields that the record does not speak of are left out. `artist` is the label's text for the `makers`."""
        record = self.record
        values: Values = {name: tidy(text) for name in _TEXTS if (text := getattr(record, name)) is not None}
        values |= {name: flag for name in FLAG_FIELDS if (flag := getattr(record, name)) is not None}
        if self.export:
            self._read_cells(values, self.export)
        else:
            _normalise(values)
        if makers is not None:
            values["artist"] = byline(map(credited, makers))
            if len(makers) == 1 and makers[0].get("dates"):
                values["artist_dates"] = makers[0]["dates"]
        elif dates := self._dates():
            values["artist_dates"] = dates[: LONGEST["artist_dates"]]
        for name in _CUT.keys() & values.keys():
            values[name] = values[name][: _CUT[name]]
        if use := self._image_use(values.pop("image_use", "")):
            values["image_use"] = use
        if values.get("source_url") and not is_address(values["source_url"]):
            values["source_url"] = ""
        if not values.get("title"):
            values.pop("title", None)
        if record.visibility:
            values["status"] = record.visibility.status
        return values | self._lists() | self._numbers(values)

    def _read_cells(self, values: Values, export: ExportedRow) -> None:
        values |= {name: export.cells[name] for name in _TEXTS if name in export.cells}
        for name in export.cells.keys() & FLAG_FIELDS:
            if (cell := export.cells[name].lower()) in _FLAGS:
                values[name] = _FLAGS[cell]
            elif name not in values:
                self._not_read(export.cells[name], _("Under %(column)s, write yes or no.") % {"column": name})
        if PUBLIC_SIZE in export.cells:
            size = parse_number(cell := export.cells[PUBLIC_SIZE]) or 0
            if not cell or SMALLEST_PUBLIC_SIZE <= size < 2**31:
                values[PUBLIC_SIZE] = int(size) or None
            else:
                self._not_read(cell, _("The largest public size is %d pixels or more.") % SMALLEST_PUBLIC_SIZE)

    def _image_use(self, text: str) -> str:
        if not text or text in ImageUse.values:
            return text
        if named := [use.value for use in ImageUse if fold(text) in (use.value, fold(str(use.label)))]:
            return named[0]
        self._not_read(text, _("The image use is one of: %(uses)s.") % {"uses": ", ".join(ImageUse.values)})
        return ""

    def _lists(self) -> Values:
        lists = {}
        for name in LIST_FIELDS:
            if (given := getattr(self.record, name)) is not None:
                names = [each[: LONGEST[name]] for each in given]
                # An export's names are the museum's own, whatever they look like.
                names = [one_line(each) for each in names] if self.export else usable_names(names)
                # Keeping only the first would take the others from a painting that has them.
                if len(names) <= MOST_NAMES:
                    lists[name] = names
        return lists

    def _numbers(self, values: Values) -> Values:
        found: Values = {}
        for wording, derived in DERIVED.items():
            numbers = {name: getattr(self.record, name) for name in derived.names}
            own = self.export.numbers(wording, derived.names) if self.export else {}
            numbers |= own
            given = [number for number in numbers.values() if number is not None]
            if (given or own) and all(abs(number) < 32_000 for number in given):
                found |= numbers
            elif wording in values:
                found |= derived.values(values[wording])
        return found

    def _not_read(self, text: str, remedy: str) -> None:
        self.problems.append(_("“%(text)s” was not understood, and was left out.") % {"text": text[:80]} + f" {remedy}")


def _normalise(values: Values) -> None:
    if "title" in values:
        values["title"] = one_line(values["title"])
    if values.get("style"):
        values["style"] = usable_name(values["style"].replace(";", "|").split("|")[0]).rstrip(".")
    if values.get("genre"):
        values["genre"] = usable_name(values["genre"])


def _each_once(makers: list[Values]) -> list[Values]:
    """Someone who is listed for two roles is one maker with both."""
    distinct: list[Values] = []
    for maker in makers:
        if earlier := next((each for each in distinct if _is_one_maker(each, maker)), None):
            roles = dict.fromkeys(each["role"] for each in (earlier, maker) if each.get("role"))
            earlier |= maker | earlier | ({"role": ", ".join(roles)[:LONGEST_ROLE]} if roles else {})
        else:
            distinct.append(maker)
    return distinct


def _is_one_maker(one: Values, other: Values) -> bool:
    alike = all(fold(one.get(part, "")) == fold(other.get(part, "")) for part in ("name", "qualifier"))
    return alike and not different_people(one.get("dates", ""), other.get("dates", ""))
