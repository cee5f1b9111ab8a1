"""The usual names of a catalogue's columns: English, then French, German, Dutch, Spanish and Italian."""

import re
from functools import lru_cache

from museum.text import fold

# Where a table has several names for a field, the earliest here wins. Those after "?" are weak: they count only
# when nothing better is there, and only as the whole heading.
_NAMES = {
    "ref": """ref, id, object id, identifier, pid, reference, identifiant, identifikator, kennung, identificatie,
        identificador, identificativo, referencia, riferimento, referenz, referentie, priref, irn, uid,
        object number, accession number, accession num, accession no, accession, acc no, inventory number,
        inventory no, inventory, inv no, inv nr, inv, catalogue number, catalog number, catalogue no, cat no,
        id number, reference number, ref no, registration number, system number, object no, record number,
        item number, uuid, numero inventaire, n inventaire, no inventaire, num inventaire, inventaire, cote,
        inventarnummer, inventar nr, objektnummer, objekt nr, objectnummer, inventarisnummer, inventaris nr,
        numero inventario, n inventario, no inventario, num inventario, inventario, numero catalogo, numero registro,
        n inv, no inv, num inv, acc, catalogusnummer, katalognummer, kat nr, werk nr, werknummer, numero catalogue
        ? content id, piece id, number, no, nr, n, num, numero, nummer, code, codigo, codice, sku, key,
        item""",
    "title": """title, titre, titel, titulo, titolo, titles, titels, bildtitel, werktitel, objekttitel, titr,
        painting name, artwork name, work name, nom oeuvre, nom tableau, nombre obra, nome opera, name title,
        item label, painting label, sgtt, name of painting, name of work, name of artwork, titre original,
        originaltitel, titulo original, titolo originale
        ? name, painting, artwork, work, label, caption, nom, oeuvre, tableau, werk, gemalde, bezeichnung, naam,
        schilderij, kunstwerk, nombre, obra, cuadro, nome, opera, dipinto, soggetto, object name, denomination""",
    "artist": """artist, artist name, artists, creator, creator name, creator full name, creators, painter,
        artist full name, artist title, maker, makers, maker name, principal maker, principal or first maker,
        artist maker, artist creator, author, artiste, nom artiste, auteur, auteurs, peintre, createur, autr,
        kunstler, kuenstler, kunstlerin, kunstler in, kunstler innen, kunstlername, maler, urheber, urheber in,
        hersteller, schopfer, kunstenaar, naam kunstenaar, vervaardiger, schilder, artista, autor, autores, autora,
        autor a, autoria, pintor, creador, autore, pittore, autn, creator label, artist label, contributor author,
        artists name, name artist, painter name, painted by, nom auteur, nom peintre, name kunstlers, naam schilder,
        nombre artista, nombre autor, nome artista, nome autore, autori
        ? display name, attribution, artist alpha sort, constituents, people, by""",
    "artist_given": """artist first name, artist first, artist forename, prenom artiste, kunstler vorname
        ? first name, forename, given name, prenom, vorname, voornaam""",
    "artist_surname": """artist last name, artist last, artist surname, kunstler nachname
        ? last name, surname, family name, nachname, achternaam, apellido, apellidos, cognome""",
    "artist_dates": """artist dates, artist bio, artist life, artist lifespan, life dates, lifespan, creator dates,
        born died, dates artiste, lebensdaten, levensjaren, fechas artista, date artista""",
    "date": """date, dated, date text, creation date, date created, created date, date made, production date,
        date production, date creation, date execution, execution date, dating, datation, datierung, datering,
        datacion, datazione, entstehungszeit, entstehungsdatum, vervaardigingsdatum, fecha creacion, fecha, datum,
        data creazione, data esecuzione, data, year, year created, creation year, year made, production year,
        year creation, completion year, annee, annee creation, millesime creation, millesime, jahr, entstehungsjahr,
        jaar, jaartal, ano, ano creacion, anno, cronologia, inception, date issued, year painted, date painted,
        year production, year completed, date completed, completion date, date realisation, annee realisation,
        annee execution, herstellungsdatum, herstellungsjahr, jaar vervaardiging, datum vervaardiging,
        fecha ejecucion, fecha realizacion, ano ejecucion, ano realizacion, data realizzazione, anno realizzazione,
        anno esecuzione, anno creazione
        ? mill, dates, painted, completed, created, issued, when, period, periode,
        periode creation, epoque, epoca, periodo, century, siecle""",
    "year_from": """year from, date from, begin year, start year, year start, date begin, begin date, date start,
        start date, earliest year, early date, date begin year, earliest date, date earliest,
        creation date earliest, production date start, annee debut, date debut, jahr von, datierung von, begindatum,
        beginjaar, datering van, jaar van, fecha inicial, ano inicio, anno inizio, data inizio""",
    "year_to": """year to, date to, end year, year end, date end, end date, latest year, late date, date end year,
        latest date, date latest, creation date latest, production date end, annee fin, date fin, jahr bis,
        datierung bis, einddatum, eindjaar, datering tot, jaar tot, fecha final, ano fin, anno fine, data fine""",
    "style": """style, styles, style title, movement, art movement, style period, mouvement, courant, stil,
        stilrichtung, kunstrichtung, stijl, stroming, kunststroming, estilo, movimiento, stile, movimento, corrente,
        movement label, art style, artistic style, artistic movement, period style, style artistique,
        courant artistique, mouvement artistique, kunststil, kunststijl, estilo artistico, movimiento artistico,
        stile artistico, movimento artistico, corrente artistica
        ? epoche""",
    "genre": "genre, genres, gattung, bildgattung, genero, genere, genre label",
    "medium": """medium, technique, materials, material, materials techniques, material technique, medium support,
        techniques, materiaux techniques, materiaux, matiere technique, technique support, technik,
        material technik, techniek, materiaal, materiaal techniek, tecnica, tecnica soporte, materia tecnica,
        materiales, materiale
        ? tech, media, support, soporte, supporto""",
    "dimensions": """dimensions, dimension, measurements, measurement, mesures, masse, abmessungen, afmetingen,
        afmeting, maten, dimensiones, medidas, dimensioni, misure, dims
        ? size, extent, taille, grosse, groesse, formaat, tamano, format, formato""",
    "height_cm": "height, hauteur, hohe, hoehe, hoogte, alto, altura, altezza ? h",
    "width_cm": "width, largeur, breite, breedte, ancho, anchura, larghezza ? w",
    "unit": "units, unit, unite, einheit, eenheid, unidad, unita",
    "description": """description, wall description, wall text, label text, short description, physical description,
        beschreibung, beschrijving, omschrijving, descripcion, descrizione, digital description, desc, descrip,
        kurzbeschreibung, bildbeschreibung
        ? abstract, summary, about, notice, resume, toelichting""",
    "alt_text": """alt text, image alt text, image alt, alternative text, thumbnail alt text, texte alternatif,
        alternativtext, alt tekst, alternatieve tekst, texto alternativo, testo alternativo
        ? alt""",
    "rights": """rights, rights statement, licence, license, copyright, rights reproduction, image rights,
        image rights statement, share license status, copyright notice, thumbnail copyright, droits, rechte, lizenz,
        urheberrecht, rechten, licentie, auteursrecht, derechos, licencia, diritti, licenza""",
    "credit": """credit, credit line, credits, acknowledgement, mention, bildnachweis, credito, creditos, crediti
        ? museum, institution, repository, owner, musee, lieu conservation, museo, collection, sammlung, collectie,
        coleccion, collezione""",
    "source_url": """source url, url, link, link resource, web url, web page, webpage, page url, permalink,
        persistent url, persistent identifier, resource url, website, uri, lien, enlace, collegamento, handle
        ? source""",
    "image": """image, image file, image filename, image path, image url, image full size url, image link,
        image web, images, image name, filename, file, file path, picture, photo, img, img url, media full,
        media url, file url, image full, image large, image print, iiif url, fichier image, fichier, nom fichier,
        bilddatei, bild, abbildung, datei, dateiname, bild url, afbeelding, afbeelding url, bestand, bestandsnaam,
        foto, imagen, archivo, fichero, nombre archivo, immagine, nome file, url image, url imagen, url immagine,
        object location, photo file, bildname, nombre imagen, nome immagine, nom image
        ? path, reproduction, scan, image small, thumbnail, thumbnail url, thumb""",
}
_FILLER = (
    "object objects artwork work painting item record primary main display preferred the of and to or "
    "oeuvre tableau de d l du la le et principal objekt werk werks werkes des der und van het en "
    "obra del y opera dell di della e"
)
_FILLERS = set(_FILLER.split())
_OTHER_THINGS = {
    *("series", "exhibition", "book", "job", "department", "style", "alt", "is", "has", "num"),
    *("related", "former", "previous", "photo"),
}
_SCHEME = re.compile(r"^\s*(dublin core|dcterms|dct|dc|schema|edm|o|item type metadata)\s*[:._/ ]\s*", re.IGNORECASE)
_REMARK = re.compile(r"\([^)]*\)|\[[^\]]*\]|@\w+$|\^\^.*|\|.*")
_TAIL = re.compile(r" (en|fr|de|nl|es|it|eng|english|1|(in |en )?(cm|mm|in|inch|inches))$")


def _ranks(weak: bool) -> dict[str, tuple[str, int]]:
    return {
        name.replace(" ", "").strip(): (field, rank)
        for field, names in _NAMES.items()
        for rank, name in enumerate(names.partition("?")[2 if weak else 0].split(","))
        if name.strip()
    }


_STRONG, _WEAK = _ranks(weak=False), _ranks(weak=True)
WEAK_RANK = 1000


@lru_cache(maxsize=5000)
def ranked_field(heading: str) -> tuple[str, int] | None:
    """The field that a heading names, and a rank: the lower, the surer."""
    bare = _REMARK.sub(" ", _SCHEME.sub("", heading[:200]))
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare))
    for penalty, words in enumerate([spaced.split(), _TAIL.sub("", spaced).split()]):
        whole = "".join(words)
        core = "".join(word for word in words if word not in _FILLERS)
        # "OBJECTDATE" has no gaps to find its words by.
        unprefixed = re.sub("^(object|objekt|artwork|item|primary)|display", "", whole)
        for names, name, extra in (
            (_STRONG, whole, 0),
            (_WEAK, whole, 1),
            (_STRONG, core, 0),
            (_STRONG, unprefixed, 0),
        ):
            if name in names:
                field, rank = names[name]
                return field, 4 * rank + 2 * penalty + 50 * (name != whole) + WEAK_RANK * extra
    return _last_resort(bare, spaced.split())


def _last_resort(heading: str, words: list[str]) -> tuple[str, int] | None:
    """A heading in two languages, "Titre / Title", or one such as "Full title" that ends in a telling word."""
    if len(sides := heading.split("/")) == 2 and (found := ranked_field(sides[0])):
        if field_named(sides[1]) == found[0]:
            return found
        # "Artist / Culture", but not "Date / place of birth".
        return (found[0], 2 * WEAK_RANK) if len(sides[1].split()) == 1 else None
    if 1 < len(words) <= 3 and not _OTHER_THINGS.intersection(words) and words[-1] in ("title", "artist", "creator"):
        return _STRONG[words[-1]][0], 2 * WEAK_RANK
    return None


def field_named(heading: str) -> str | None:
    """The field, such as "artist", that a heading or a metadata label names."""
    found = ranked_field(heading)
    return found[0] if found else None
