"""The catalogue fields of a painting, each declared once.

To add a text field, add it to `CatalogueEntry` and run `makemigrations`:

    mark = catalogued(models.TextField(_("mark"), blank=True), headings="marque", one_line=True, shown=Shown.EVERYWHERE)

Imports, undo, exports and the curator's form then have it, and so has each place that `shown` names.

A many-to-many field holds `several` names. Its headings, its cells, the form's section, the API's schema and IIIF
follow from its declaration. Merging and saving it are written for each, as in `museum.importing.writing.subjects`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import Any, TypeVar

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from museum.dates import read_years
from museum.dimensions import read_dimensions
from museum.models.translations import Translatable
from museum.text import fold


class Section(Enum):
    """A part of the curator's form."""

    LABEL = auto()
    WORDS = auto()
    OBJECT = auto()
    RIGHTS = auto()
    NUMBERS = auto()


class Shown(Flag):
    """Where the public sees a field."""

    NOWHERE = 0
    # A plain row on the painting's page. The title, the artist and others have markup of their own there.
    LABEL_ROW = auto()
    API = auto()
    IIIF = auto()
    EVERYWHERE = LABEL_ROW | API | IIIF


@dataclass(frozen=True)
class Derived:
    """Two number fields whose values are `read` from a text field, unless they are given."""

    names: tuple[str, str]
    read: Callable[[str], tuple[Any, Any]]

    def values(self, text: str) -> dict[str, Any]:
        return dict(zip(self.names, self.read(text), strict=True))


@dataclass(frozen=True)
class CatalogueField:
    model_field: "models.Field[Any, Any]"
    # What catalogues call it besides its own name, parted by commas. Where a table has several, the earliest wins.
    headings: str = ""
    # These count only when nothing better is there, and only as the whole heading.
    weak_headings: str = ""
    # A column of mostly numbers, addresses or image names is not taken for it.
    words_only: bool = False
    # An import cuts longer text. By default, the model field's `max_length`.
    longest: int | None = None
    derives: Derived | None = None
    section: Section = Section.LABEL
    one_line: bool = False
    shown: Shown = Shown.NOWHERE
    translatable: bool = False

    @property
    def name(self) -> str:
        return self.model_field.name

    @property
    def label(self) -> Any:
        return capfirst(self.model_field.verbose_name)

    @property
    def is_number(self) -> bool:
        return isinstance(self.model_field, models.IntegerField | models.FloatField)

    @property
    def is_flag(self) -> bool:
        """Yes, no, or None where nobody has said."""
        return isinstance(self.model_field, models.BooleanField)

    @property
    def several(self) -> bool:
        return bool(self.model_field.many_to_many)

    @property
    def value_type(self) -> Any:
        if self.is_flag:
            return bool | None
        if not self.is_number:
            return list[str] if self.several else str
        return float | None if isinstance(self.model_field, models.FloatField) else int | None

    def value_of(self, entry: "CatalogueEntry") -> Any:
        """A number, None for a missing number, or text. An artist or a style gives its name.

        `several` give a list of names, which takes a query.
        """
        value = getattr(entry, self.name)
        if self.several:
            return sorted(value.values_list("name", flat=True), key=fold)
        return value if self.is_number or self.is_flag else str(value or "")


# In the order of their declaration, which is that of the form, the label and an export.
CATALOGUE_FIELDS: list[CatalogueField] = []
ModelField = TypeVar("ModelField", bound="models.Field[Any, Any]")


def catalogued(model_field: ModelField, **options: Any) -> ModelField:
    """Declare a catalogue field. The options are those of `CatalogueField`."""
    CATALOGUE_FIELDS.append(CatalogueField(model_field, **options))
    return model_field


def fields_shown(place: Shown) -> list[CatalogueField]:
    return [field for field in CATALOGUE_FIELDS if place in field.shown]


def names_in(section: Section) -> list[str]:
    return [field.name for field in CATALOGUE_FIELDS if field.section is section]


class ImageUse(models.TextChoices):
    """What the museum may do with a painting's images."""

    OPEN = "open", _("Open")
    SITE_ONLY = "site only", _("This site only")
    RESTRICTED = "restricted", _("Restricted")
    WITHHELD = "withheld", _("Withheld")


class CatalogueEntry(Translatable):
    """What a catalogue says of a painting. Headings are English, then French, German, Dutch, Spanish and Italian."""

    title = catalogued(
        models.TextField(_("title")),
        headings="""titre, titel, titulo, titolo, titles, titels, bildtitel, werktitel, objekttitel, titr,
            painting name, artwork name, work name, nom oeuvre, nom tableau, nombre obra, nome opera, name title,
            item label, painting label, sgtt, name of painting, name of work, name of artwork, titre original,
            originaltitel, titulo original, titolo originale""",
        weak_headings="""name, painting, artwork, work, label, caption, nom, oeuvre, tableau, werk, gemalde,
            bezeichnung, naam, schilderij, kunstwerk, nombre, obra, cuadro, nome, opera, dipinto, soggetto, object name,
            denomination""",
        longest=2000,
        one_line=True,
        shown=Shown.API | Shown.IIIF,
        translatable=True,
    )
    artist = catalogued(
        models.ForeignKey(
            "Artist", models.SET_NULL, null=True, blank=True, related_name="paintings", verbose_name=_("artist")
        ),
        headings="""artist name, artists, creator, creator name, creator full name, creators, painter, artist full name,
            artist display, artist title, maker, makers, maker name, principal maker, principal or first maker,
            artist maker, artist creator, author, artiste, nom artiste, auteur, auteurs, peintre, createur, autr,
            kunstler, kuenstler,
            kunstlerin, kunstler in, kunstler innen, kunstlername, maler, urheber, urheber in, hersteller, schopfer,
            kunstenaar, naam kunstenaar, vervaardiger, schilder, artista, autor, autores, autora, autor a, autoria,
            pintor, creador, autore, pittore, autn, creator label, artist label, contributor author, artists name,
            name artist, painter name, painted by, nom auteur, nom peintre, name kunstlers, naam schilder,
            nombre artista, nombre autor, nome artista, nome autore, autori""",
        weak_headings="display name, attribution, artist alpha sort, constituents, people, by",
        words_only=True,
        longest=255,
        shown=Shown.API | Shown.IIIF,
    )
    date = catalogued(
        models.TextField(_("date"), blank=True, help_text=_("As the label should read: “c. 1660–61”.")),
        headings="""dated, date text, creation date, date created, created date, date made, production date,
            date production, date creation, date execution, execution date, dating, datation, datierung, datering,
            datacion, datazione, entstehungszeit, entstehungsdatum, vervaardigingsdatum, fecha creacion, fecha, datum,
            data creazione, data esecuzione, data, year, year created, creation year, year made, production year,
            year creation, completion year, annee, annee creation, millesime creation, millesime, jahr, entstehungsjahr,
            jaar, jaartal, ano, ano creacion, anno, cronologia, inception, date issued, year painted, date painted,
            year production, year completed, date completed, completion date, date realisation, annee realisation,
            annee execution, herstellungsdatum, herstellungsjahr, jaar vervaardiging, datum vervaardiging,
            fecha ejecucion, fecha realizacion, ano ejecucion, ano realizacion, data realizzazione, anno realizzazione,
            anno esecuzione, anno creazione""",
        weak_headings="""mill, dates, painted, completed, created, issued, when, period, periode, periode creation,
            epoque, epoca, periodo, century, siecle""",
        derives=Derived(("year_from", "year_to"), read_years),
        one_line=True,
        shown=Shown.API | Shown.IIIF,
        translatable=True,
    )
    year_from = catalogued(
        models.SmallIntegerField(_("earliest year"), null=True, blank=True),
        headings="""date from, begin year, start year, year start, date begin, begin date, date start, start date,
            earliest year, early date, date begin year, earliest date, date earliest, creation date earliest,
            production date start, annee debut, date debut, jahr von, datierung von, begindatum, beginjaar,
            datering van, jaar van, fecha inicial, ano inicio, anno inizio, data inizio""",
        section=Section.NUMBERS,
        shown=Shown.API,
    )
    year_to = catalogued(
        models.SmallIntegerField(
            _("latest year"),
            null=True,
            blank=True,
            help_text=_("Read from the date when you change it. The years place a painting in its period."),
        ),
        headings="""date to, end year, year end, date end, end date, latest year, late date, date end year, latest date,
            date latest, creation date latest, production date end, annee fin, date fin, jahr bis, datierung bis,
            einddatum, eindjaar, datering tot, jaar tot, fecha final, ano fin, anno fine, data fine""",
        section=Section.NUMBERS,
        shown=Shown.API,
    )
    style = catalogued(
        models.ForeignKey(
            "Style", models.SET_NULL, null=True, blank=True, related_name="paintings", verbose_name=_("style")
        ),
        headings="""styles, style title, movement, art movement, style period, mouvement, courant, stil, stilrichtung,
            kunstrichtung, stijl, stroming, kunststroming, estilo, movimiento, stile, movimento, corrente,
            movement label, art style, artistic style, artistic movement, period style, style artistique,
            courant artistique, mouvement artistique, kunststil, kunststijl, estilo artistico, movimiento artistico,
            stile artistico, movimento artistico, corrente artistica""",
        weak_headings="epoche",
        words_only=True,
        longest=255,
        shown=Shown.API | Shown.IIIF,
    )
    genre = catalogued(
        models.TextField(
            _("genre"), blank=True, help_text=_("Such as portrait, landscape or still life. Each genre has a corridor.")
        ),
        headings="genres, gattung, bildgattung, genero, genere, genre label",
        one_line=True,
        shown=Shown.API | Shown.IIIF,
        translatable=True,
    )
    subjects = catalogued(
        models.ManyToManyField(
            "Subject",
            blank=True,
            related_name="paintings",
            verbose_name=_("subjects"),
            help_text=_("What it shows, such as boats, dogs or winter. Each subject has a corridor."),
        ),
        headings="""subject, subject terms, subject term, subject headings, subject heading, subject titles,
            subject keywords, subject matter, subject topic, subject label, subjects name, subjects term,
            subjects label, content subject, iconography, depicts, depicts label, depicted subjects, keywords, keyword,
            keywords name, keywords term, tags, tag names, tags term, tags name, tags label, sujets, sujet,
            sujet represente, sujets representes, iconographie, mots cles, mot cle, mots clefs, schlagworter,
            schlagwoerter, schlagworte, schlagwort, ikonographie, ikonografie, stichworter, stichwoerter, stichworte,
            bildthema, onderwerpen, onderwerp, trefwoorden, trefwoord, iconografie, materias, iconografia,
            palabras clave, palabras claves, descriptores, etiquetas, soggetti, parole chiave""",
        weak_headings="""topics, topic, themes, theme, motifs, motif, tag, repr, themen, thema, motive, motiv,
            stichwort, themas, voorstelling, materia, temas, tema, asunto, temi, argomenti, argomento""",
        longest=255,
        shown=Shown.API | Shown.IIIF,
    )
    medium = catalogued(
        models.TextField(_("medium"), blank=True),
        headings="""technique, materials, material, materials techniques, material technique, medium support,
            techniques, materiaux techniques, materiaux, matiere technique, technique support, technik,
            material technik, techniek, materiaal, materiaal techniek, tecnica, tecnica soporte, materia tecnica,
            materiales, materiale""",
        weak_headings="tech, media, support, soporte, supporto",
        words_only=True,
        one_line=True,
        shown=Shown.EVERYWHERE,
        translatable=True,
    )
    dimensions = catalogued(
        models.TextField(_("dimensions"), blank=True, help_text=_("Height first: “45.5 × 41 cm” or “18 × 16 in”.")),
        headings="""dimension, measurements, measurement, mesures, masse, abmessungen, afmetingen, afmeting, maten,
            dimensiones, medidas, dimensioni, misure, dims""",
        weak_headings="size, extent, taille, grosse, groesse, formaat, tamano, format, formato",
        derives=Derived(("height_cm", "width_cm"), read_dimensions),
        one_line=True,
        shown=Shown.EVERYWHERE,
    )
    height_cm = catalogued(
        models.FloatField(_("height in cm"), null=True, blank=True),
        headings="hauteur, hohe, hoehe, hoogte, alto, altura, altezza",
        weak_headings="h",
        section=Section.NUMBERS,
    )
    width_cm = catalogued(
        models.FloatField(
            _("width in cm"), null=True, blank=True, help_text=_("Read from the dimensions when you change them.")
        ),
        headings="largeur, breite, breedte, ancho, anchura, larghezza",
        weak_headings="w",
        section=Section.NUMBERS,
    )
    object_type = catalogued(
        models.TextField(_("object type"), blank=True, help_text=_("Such as painting, drawing or altarpiece.")),
        headings="""work type, artwork type, type of object, type of work, artwork type title, classification,
            classification title, object category, objname, type objet, domaine, objektart, objekttyp,
            objektbezeichnung, objectnaam, objectsoort, soort object, tipo objeto, objeto documento,
            tipo oggetto, ogtd""",
        weak_headings="""object name, type, category, object, denomination, typ, kategorie, soort, categorie, tipo,
            tipologia, categoria, oggetto""",
        words_only=True,
        section=Section.OBJECT,
        one_line=True,
        shown=Shown.EVERYWHERE,
    )
    inscriptions = catalogued(
        models.TextField(_("inscriptions"), blank=True),
        headings="""inscription, inscribed, inscription text, inscription content, signature inscriptions,
            marks inscriptions, precisions inscriptions, inschrift, inschriften, beschriftung, opschrift, opschriften,
            inscripties, inscripciones, inscripcion, iscrizioni, signed, signature, signatur bezeichnung, markings""",
        section=Section.OBJECT,
        shown=Shown.EVERYWHERE,
    )
    provenance = catalogued(
        models.TextField(_("provenance"), blank=True),
        headings="""provenance text, provenance description, ownership history, history of ownership, custodial history,
            ancienne appartenance, anciennes appartenances, provenienz, herkomst, procedencia, provenienza""",
        section=Section.OBJECT,
        shown=Shown.EVERYWHERE,
    )
    inventory_number = catalogued(
        models.TextField(_("inventory number"), blank=True),
        headings="""object number, accession number, accession num, accession no, accession, acc no, inventory number,
            inventory no, inventory, inv no, inv nr, inv, catalogue number, catalog number, catalogue no, cat no,
            registration number, object no, numero inventaire, n inventaire, no inventaire, num inventaire, inventaire,
            cote, inventarnummer, inventar nr, objektnummer, objekt nr, objectnummer, inventarisnummer, inventaris nr,
            numero inventario, n inventario, no inventario, num inventario, inventario, numero catalogo,
            numero registro, n inv, no inv, num inv, acc, catalogusnummer, katalognummer, kat nr, werk nr, werknummer,
            numero catalogue, main reference number, museum number""",
        section=Section.OBJECT,
        one_line=True,
        shown=Shown.EVERYWHERE,
    )
    room = catalogued(
        models.TextField(_("room"), blank=True, help_text=_("Visitors see it only while the work is on view.")),
        headings="gallery number, gallery title, gallery name, room number, room name, salle, saal, raum, zaal, sala",
        weak_headings="""gallery, current location, physical location, location, emplacement, localisation, standort,
            standplaats, locatie, ubicacion, collocazione""",
        section=Section.OBJECT,
        one_line=True,
    )
    on_view = catalogued(
        models.BooleanField(_("on view"), null=True, blank=True),
        headings="""is on view, currently on view, on display, is on display, on show, on exhibit, expose, ausgestellt,
            op zaal, expuesto, en exposicion, esposto""",
        section=Section.OBJECT,
    )
    description = catalogued(
        models.TextField(_("description"), blank=True),
        headings="""wall description, wall text, label text, short description, physical description, beschreibung,
            beschrijving, omschrijving, descripcion, descrizione, digital description, desc, descrip, kurzbeschreibung,
            bildbeschreibung""",
        weak_headings="abstract, summary, about, notice, resume, toelichting",
        section=Section.WORDS,
        shown=Shown.API,
        translatable=True,
    )
    alt_text = catalogued(
        models.TextField(
            _("alt text"), blank=True, help_text=_("What the painting shows, for people who cannot see it.")
        ),
        headings="""image alt text, image alt, alternative text, thumbnail alt text, texte alternatif, alternativtext,
            alt tekst, alternatieve tekst, texto alternativo, testo alternativo""",
        weak_headings="alt",
        section=Section.WORDS,
        shown=Shown.API | Shown.IIIF,
        translatable=True,
    )
    image_use = catalogued(
        models.CharField(_("image use"), max_length=10, choices=ImageUse, default=ImageUse.OPEN),
        section=Section.RIGHTS,
        shown=Shown.API,
    )
    rights = catalogued(
        models.TextField(_("rights"), blank=True),
        headings="""rights statement, licence, license, copyright, rights reproduction, image rights,
            image rights statement, share license status, copyright notice, thumbnail copyright, droits, rechte, lizenz,
            urheberrecht, rechten, licentie, auteursrecht, derechos, licencia, diritti, licenza""",
        section=Section.RIGHTS,
        one_line=True,
        shown=Shown.API | Shown.IIIF,
    )
    credit = catalogued(
        models.TextField(_("credit"), blank=True),
        headings="credit line, credits, acknowledgement, mention, bildnachweis, credito, creditos, crediti",
        weak_headings="""museum, institution, repository, musee, lieu conservation, museo, collection, sammlung,
            collectie, coleccion, collezione""",
        words_only=True,
        section=Section.RIGHTS,
        one_line=True,
        shown=Shown.LABEL_ROW | Shown.API,
    )
    source_url = catalogued(
        models.URLField(_("source address"), max_length=2000, blank=True),
        headings="""url, link, link resource, web url, web page, webpage, page url, permalink, persistent url,
            persistent identifier, resource url, website, uri, lien, enlace, collegamento, handle""",
        weak_headings="source",
        section=Section.RIGHTS,
        shown=Shown.API,
    )

    class Meta:
        abstract = True

    def label_rows(self) -> list[tuple[str, Any]]:
        """The label and the value of each field that is filled, among those shown as a plain row."""
        return [(field.label, value) for field in fields_shown(Shown.LABEL_ROW) if (value := field.value_of(self))]


# A field has no name until its class is made.
CatalogueEntry.translated_fields = tuple(field.name for field in CATALOGUE_FIELDS if field.translatable)
