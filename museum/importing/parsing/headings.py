"""Which field a column's heading names."""

import re

from museum.importing.fields import LIST_FIELDS
from museum.models.fields import CATALOGUE_FIELDS
from museum.text import fold

# Columns that are read besides the catalogue fields. `CatalogueField` says how headings and weak ones count.
_OTHER_HEADINGS = {
    "ref": """ref, id, object id, identifier, pid, reference, identifiant, identifikator, kennung, identificatie,
        identificador, identificativo, referencia, riferimento, referenz, referentie, priref, irn, uid, object number,
        accession number, accession num, accession no, accession, acc no, inventory number, inventory no, inventory,
        inv no, inv nr, inv, catalogue number, catalog number, catalogue no, cat no, id number, reference number,
        ref no, registration number, system number, object no, record number, item number, uuid, numero inventaire,
        n inventaire, no inventaire, num inventaire, inventaire, cote, inventarnummer, inventar nr, objektnummer,
        objekt nr, objectnummer, inventarisnummer, inventaris nr, numero inventario, n inventario, no inventario,
        num inventario, inventario, numero catalogo, numero registro, n inv, no inv, num inv, acc, catalogusnummer,
        katalognummer, kat nr, werk nr, werknummer, numero catalogue""",
    "artist_given": "artist first name, artist first, artist forename, prenom artiste, kunstler vorname",
    "artist_surname": "artist last name, artist last, artist surname, kunstler nachname",
    "artist_dates": """artist dates, artist bio, artist life, artist lifespan, life dates, lifespan, creator dates,
        born died, dates artiste, lebensdaten, levensjaren, fechas artista, date artista""",
    "unit": "units, unit, unite, einheit, eenheid, unidad, unita",
    "image": """image, image file, image filename, image path, image url, image full size url, image link, image web,
        images, image name, filename, file, file path, picture, photo, img, img url, media full, media url, file url,
        image full, image large, image print, iiif url, fichier image, fichier, nom fichier, bilddatei, bild, abbildung,
        datei, dateiname, bild url, afbeelding, afbeelding url, bestand, bestandsnaam, foto, imagen, archivo, fichero,
        nombre archivo, immagine, nome file, url image, url imagen, url immagine, object location, photo file, bildname,
        nombre imagen, nome immagine, nom image""",
}
_OTHER_WEAK_HEADINGS = {
    "ref": "content id, piece id, number, no, nr, n, num, numero, nummer, code, codigo, codice, sku, key, item",
    "artist_given": "first name, forename, given name, prenom, vorname, voornaam",
    "artist_surname": "last name, surname, family name, nachname, achternaam, apellido, apellidos, cognome",
    "image": "path, reproduction, scan, image small, thumbnail, thumbnail url, thumb",
}
_FILLER_WORDS = set(
    """object objects artwork work painting item record primary main display preferred the of and to or
    oeuvre tableau de d l du la le et principal objekt werk werks werkes des der und van het en
    obra del y opera dell di della e""".split()  # noqa: SIM905
)
# With one of these before it, "title" or "artist" is not the painting's.
_OTHER_THINGS = {
    *("series", "exhibition", "book", "job", "department", "style", "alt", "is", "has", "num"),
    *("related", "former", "previous", "photo"),
}
_SCHEME = re.compile(r"^\s*(dublin core|dcterms|dct|dc|schema|edm|o|item type metadata)\s*[:._/ ]\s*", re.IGNORECASE)
_REMARK = re.compile(r"\([^)]*\)|\[[^\]]*\]|@\w+$|\^\^.*|\|.*")
_TAIL = re.compile(r" (en|fr|de|nl|es|it|eng|english|1|(in |en )?(cm|mm|in|inch|inches))$")


def _ranks(headings: dict[str, str]) -> dict[str, tuple[str, int]]:
    """Each heading, folded and without its spaces, with its field and its place among that field's headings."""
    return {
        fold(heading).replace(" ", ""): (field, place)
        for field, listed in headings.items()
        for place, heading in enumerate(listed.split(","))
        if heading.strip()
    }


_STRONG = _ranks(
    _OTHER_HEADINGS | {field.name: f"{_TAIL.sub('', fold(field.name))}, {field.headings}" for field in CATALOGUE_FIELDS}
)
_WEAK = _ranks(_OTHER_WEAK_HEADINGS | {field.name: field.weak_headings for field in CATALOGUE_FIELDS})
WEAK_RANK = 1000


def ranked_field(heading: str) -> tuple[str, int] | None:
    """The field that a heading names, and a rank: the lower, the surer.

    The rank grows with the heading's place in its field's list, and with what had to be dropped to find it there:
    a language or unit at its end, or words such as "object". From WEAK_RANK up, it is only a guess.
    """
    bare = _REMARK.sub(" ", _SCHEME.sub("", heading[:200]))
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare))
    for penalty, words in enumerate([spaced.split(), _TAIL.sub("", spaced).split()]):
        whole = "".join(words)
        core = "".join(word for word in words if word not in _FILLER_WORDS)
        # "OBJECTDATE" has no gaps to find its words by.
        unprefixed = re.sub("^(object|objekt|artwork|item|primary)|display", "", whole)
        for names, name, is_weak in (
            (_STRONG, whole, False),
            (_WEAK, whole, True),
            (_STRONG, core, False),
            (_STRONG, unprefixed, False),
        ):
            if name in names:
                field, rank = names[name]
                return field, 4 * rank + 2 * penalty + 50 * (name != whole) + WEAK_RANK * is_weak
    return _field_by_parts(bare, spaced.split()) or _numbered_list(spaced)


def unnumbered(heading: str) -> str:
    """What "Subject 1", "Subject2" and "subject/3" have in common."""
    return " ".join(re.sub(r"\d+", " ", fold(heading)).split())


def _numbered_list(heading: str) -> tuple[str, int] | None:
    found = ranked_field(stem) if (stem := unnumbered(heading)) != heading else None
    return (found[0], found[1] + 2) if found and found[0] in LIST_FIELDS else None


def _field_by_parts(heading: str, words: list[str]) -> tuple[str, int] | None:
    """A heading in two languages, "Titre / Title", or one such as "Full title" that ends in a field's name."""
    if len(sides := heading.split("/")) == 2 and (found := ranked_field(sides[0])):
        if (other := field_named(sides[1])) == found[0]:
            return found
        # "Artist / Culture", but not "Date / place of birth". Nor is "Subject / Title" a list of subjects.
        if not (other and found[0] in LIST_FIELDS):
            return (found[0], 2 * WEAK_RANK) if len(sides[1].split()) == 1 else None
    if 1 < len(words) <= 3 and not _OTHER_THINGS.intersection(words) and words[-1] in ("title", "artist", "creator"):
        return _STRONG[words[-1]][0], 2 * WEAK_RANK
    return None


def field_named(heading: str) -> str | None:
    """The field, such as "artist", that a heading or a metadata label names."""
    found = ranked_field(heading)
    return found[0] if found else None
