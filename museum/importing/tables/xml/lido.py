"""A LIDO record's fields, under the headings that tables have for them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from museum.importing.languages import language_tagged
from museum.importing.tables.documents import Nested
from museum.importing.tables.languages import is_translated
from museum.importing.tables.measurements import is_of_frame, sides_in
from museum.importing.tables.xml import names
from museum.importing.tables.xml.parsing import text_of
from museum.text import fold

_NOT_AN_IMAGE = re.compile(r"pdf|audio|video|sound|html|mp[34]", re.IGNORECASE)


def lido_record(record: Element) -> Nested:
    """Each text is taken out as it is read. What is left gets a column too, so that it is listed as not used."""
    _hand_down_languages(record)
    unread = _former(record)
    translations, translated = _translations(record)
    unread += _further_descriptions(record)
    _name_frames(record)
    fields: Nested = {heading: _take(record, paths, heading) for heading, paths in names.LIDO.items()}
    events = [event for event in record.findall(".//eventSet/event") if _is_making(event)]
    for heading, paths in names.LIDO_EVENT.items():
        fields[heading] = next(filter(None, (_take(event, paths, heading) for event in events)), "")
    actors = [actor for event in events for actor in event.findall("eventActor")]
    for heading, paths in names.LIDO_ACTOR.items():
        fields[heading] = "|".join(_take(actor, paths) for actor in actors)
    sides = [
        {key: _take(side, [f"{tag}/term", f"{tag}//prefLabel", tag]) for key, tag in names.LIDO_SIDE.items()}
        | {"part": part}
        for measured in record.iter("objectMeasurements")
        for part in [_take(measured, ["extentMeasurements"])]
        for side in measured.findall("measurementsSet")
    ]
    fields |= sides_in("measurements", sides)
    images = [(link, resource) for resource in record.iter("resourceSet") if (link := _best_link(resource))]
    fields["image"] = "|".join(link for link, _resource in images)
    fields["image caption"] = "|".join(_take(resource, names.LIDO_CAPTION) for _link, resource in images)
    rights = [*record.iter("rightsWorkSet"), *(each for _link, of in images for each in of.iter("rightsResource"))]
    fields["rights"] = "; ".join(dict.fromkeys(filter(None, map(_rights, rights))))
    record.extend(unread)
    for each in translated:
        each.clear()
    fields |= translations
    return {heading: text for heading, text in fields.items() if text.strip("|")} | _left_over(record)


def _hand_down_languages(record: Element) -> None:
    for parent in record.iter():
        if tag := parent.get("lang"):
            for child in parent:
                child.attrib.setdefault("lang", tag)


def _translations(record: Element) -> tuple[Nested, list[Element]]:
    """Its texts under headings such as "title@fr", and the elements that they are from."""
    events = [event for event in record.findall(".//eventSet/event") if _is_making(event)]
    places = [(record, names.LIDO), *((event, names.LIDO_EVENT) for event in events)]
    found: dict[tuple[str, str], list[Element]] = {}
    for element, headings in places:
        for heading in filter(is_translated, headings):
            for path in headings[heading]:
                found = _by_language(heading, element.findall(path)) | found
    for actor in (actor for event in events for actor in event.findall("eventActor")):
        own: dict[tuple[str, str], list[Element]] = {}
        for path in names.LIDO_ACTOR["artist"]:
            own = _by_language("artist", actor.findall(path)) | own
        found |= {key: found.get(key, []) + elements for key, elements in own.items()}
    texts = {
        f"{heading}@{code}": names.JOINED.get(heading, "|").join(dict.fromkeys(map(text_of, elements)))
        for (heading, code), elements in found.items()
    }
    return texts, [each for elements in found.values() for each in elements]


def _by_language(heading: str, elements: list[Element]) -> dict[tuple[str, str], list[Element]]:
    found: dict[tuple[str, str], list[Element]] = defaultdict(list)
    for each in filter(text_of, elements):
        if (code := language_tagged(each.get("lang", ""))) and (heading in names.JOINED or not found[heading, code]):
            found[heading, code].append(each)
    return found


def _further_descriptions(record: Element) -> list[Element]:
    """Takes them out. They repeat the first in other languages."""
    further = record.findall("descriptiveMetadata")[1:]
    record[:] = [each for each in record if each not in further]
    return further


def _former(record: Element) -> list[Element]:
    """Takes out its former owners, and its former titles if it has another."""
    aside = []
    for wrap in record.findall(".//titleWrap") + record.findall(".//repositoryWrap"):
        former = [each for each in wrap if re.search(names.LIDO_FORMER, each.get("type", "").lower())]
        aside += [(wrap, each) for each in former if wrap.tag != "titleWrap" or len(former) < len(wrap)]
    for parent, each in aside:
        parent.remove(each)
    return [each for _parent, each in aside]


def _name_frames(record: Element) -> None:
    """A size as it is shown does not say that it is the frame's. The work's own comes first."""
    for wrap in record.findall(".//objectMeasurementsSet/.."):
        parts = {each: text_of(each.find(".//extentMeasurements")) for each in wrap.findall("objectMeasurementsSet")}
        frames = {each: part for each, part in parts.items() if is_of_frame(part)}
        wrap[:] = sorted(wrap, key=frames.__contains__)
        for each, part in frames.items():
            for shown in filter(text_of, each.findall("displayObjectMeasurements")):
                shown.text = f"{part}: {text_of(shown)}"


def _take(element: Element, paths: Iterable[str], heading: str = "") -> str:
    for path in paths:
        if found := [each for each in element.findall(path) if text_of(each)]:
            ours = [each for each in found if each.get("lang") == found[0].get("lang")]
            taken = ours if heading in names.JOINED else ours[:1]
            texts = dict.fromkeys(map(text_of, taken))
            for each in taken:
                each.clear()
            return names.JOINED.get(heading, "").join(texts)
    return ""


def _is_making(event: Element) -> bool:
    kinds = [text for each in event.findall("eventType//*") for text in (each.text, each.get("about")) if text]
    return not kinds or any(fold(kind.rpartition("/")[2]) in names.MAKING for kind in kinds)


def _best_link(resource: Element) -> str:
    def quality(representation: Element) -> tuple[int, float]:
        kind = representation.get("type", "").lower()
        sides = [text_of(each) for each in representation.iter("measurementValue")]
        rank = bool(re.search(names.BEST_IMAGES, kind)) - bool(re.search(names.SMALL_IMAGES, kind))
        return rank, max((float(side) for side in sides if side.isdecimal()), default=0)

    for each in sorted(resource.findall("resourceRepresentation") or [resource], key=quality, reverse=True):
        link = each.find("linkResource")
        if link is not None and not _NOT_AN_IMAGE.search(link.get("formatResource", "") + text_of(link)[-5:]):
            return _take(each, ["linkResource"])
    return ""


def _rights(rights: Element) -> str:
    kind, line = _take(rights, names.LIDO_RIGHTS), _take(rights, ["creditLine"])
    holder = "" if line else _take(rights, ["rightsHolder/legalBodyName/appellationValue"])
    return ", ".join(filter(None, [kind, line or holder]))


def _left_over(record: Element) -> Nested:
    texts = defaultdict(list)
    for parent in record.iter():
        for child in parent:
            if not len(child) and (text := text_of(child)):
                texts[f"lido:{parent.tag}.{child.tag}"].append(text)
    return {name: "|".join(dict.fromkeys(each)) for name, each in texts.items()}
