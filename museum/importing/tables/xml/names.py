"""What collection systems call their elements. Paths are ElementTree's, without namespaces."""

# Whatever else a file holds, these are its records. The first that is found counts.
RECORDS = ("lido", "ProvidedCHO", "ListRecords/record", "GetRecord/record", "RESULTSET/ROW")
# In Europeana's EDM: the work, and how a proxy or an aggregation says which work it is of.
EDM_WORK, POINTING_TO_WORK = "ProvidedCHO", ("aggregatedCHO", "proxyFor")
NAMING_A_THING = ("prefLabel", "name", "label")
# What says how a file was made, and nothing of its objects.
HOUSEKEEPING = {
    *("responseDate", "request", "resumptionToken", "diagnostic", "head", "schema"),
    *("ERRORCODE", "PRODUCT", "DATABASE", "LAYOUT", "METADATA", "error", "product", "datasource", "metadata"),
}
# Elements that only hold others, in lower case. Their children count as the record's own.
GROUPS = {
    *("metadata", "dc", "qualifieddc", "dublin_core", "fields", "section", "details", "identification", "data"),
    *("production", "production_date", "reproduction", "dimension", "content_subject", "administration", "descriptive"),
}
# The attributes that name a field, as in <field name="Title">, and the elements that have them.
NAMING_ATTRIBUTES = ("name", "Name", "element", "key", "label")
FIELD_ELEMENTS = {"field", "atom", "tuple", "table", "column", "col", "binding", "dcvalue", "property", "datafield"}
# Attributes that say nothing of the object.
PLUMBING = {
    *("lang", "space", "schemaLocation", "nil", "datatype", "parseType", "occurrence", "invariant", "tag"),
    *("selected", "MODID", "mod-id", "FieldName"),
}
# Adlib's and others' fields, by the headings that tables have for them.
HEADINGS = {
    "creator.role": "artist role",
    "creator.qualifier": "artist qualifier",
    "creator.date_of_birth": "artist birth year",
    "creator.date_of_death": "artist death year",
    "birth.date.start": "artist birth year",
    "death.date.start": "artist death year",
    "reproduction.reference": "image",
    "reproduction.notes": "image caption",
    "object_name": "object type",
    "object_category": "classification",
    "inscription.content": "inscriptions",
    "current_location": "location",
    "current_location.name": "location",
    "content.motif.general": "subjects",
    "TitAccessionNo": "inventory number",
    "CreCreatorRef_tab": "artist",
    "CreCreatorLocal_tab": "artist",
    "CreRole_tab": "artist role",
    "PhyMedium_tab": "medium",
    "dataProvider": "institution",
    "isShownBy": "image",
    "hasView": "additional images",
    "isShownAt": "url",
}
# Adlib's fields for each measured side, and its mark on an image that is not for the public.
SIDE = {"type": "dimension.type", "value": "dimension.value", "unit": "dimension.unit", "part": "dimension.part"}
NOT_FOR_WEB = "reproduction.web_exclusion"
# Dublin Core repeats one element for different things. Those that fit the pattern go under the heading.
_IMAGE = r"\.(jpe?g|png|tiff?|jp2|webp)(\?|$)"
SORTED_BY_CONTENT = (
    *((name, _IMAGE, "image") for name in ("identifier", "relation", "hasFormat", "source")),
    ("identifier", r"^https?://", "url"),
    ("format", r"\d ?\w* ?[x×] ?\d|\d ?(cm|mm)\b", "dimensions"),
    ("format", r"^[^/\d]+ [^/\d]+$", "medium"),
    ("type", r"^((still ?)?image|text|physical ?object)$", "DCMI type"),
    ("date", r"^\d{4}-\d\d-\d\dT\d", "timestamp"),
)
# A lone value of these stays where it is: an address may be the only identifier.
KEEPING_ONE = {"identifier", "type", "date"}

# LIDO's events in which a work is made, by their term or the end of their concept's address.
MAKING = {
    *("production", "creation", "expression creation", "work conception", "execution", "designing", "lido00007"),
    *("lido00012", "lido00224", "herstellung", "entstehung", "ausfuhrung", "geistige schopfung", "vervaardiging"),
    *("fabrication", "realisation", "produccion", "creacion", "produzione", "creazione", "valmistus", "tillverkning"),
}
# Each heading with its paths, of which the first that gives a text counts. Within a record:
LIDO = {
    "id": ("lidoRecID", ".//recordWrap/recordID"),
    "inventory number": (".//repositorySet[@type='current']/workID", ".//repositorySet/workID"),
    "title": (
        *(f".//titleSet[@{key}='preferred']/appellationValue" for key in ("pref", "type")),
        ".//titleSet/appellationValue[@pref='preferred']",
        ".//titleSet/appellationValue",
    ),
    "object type": (".//objectWorkType/term", ".//objectWorkType//prefLabel"),
    "dimensions": (".//displayObjectMeasurements",),
    "description": (".//objectDescriptionSet/descriptiveNoteValue",),
    "inscriptions": (".//inscriptionTranscription", ".//inscriptionDescription/descriptiveNoteValue"),
    "subjects": (".//subjectConcept/term", ".//subjectConcept//prefLabel", ".//displaySubject"),
    "credit": (".//rightsWorkSet/creditLine", ".//repositoryName/legalBodyName/appellationValue"),
    "url": (".//recordInfoLink",),
}
# Within an event of making:
LIDO_EVENT = {
    "date": ("eventDate/displayDate",),
    "earliest date": ("eventDate/date/earliestDate",),
    "latest date": ("eventDate/date/latestDate",),
    "medium": (".//displayMaterialsTech", ".//termMaterialsTech/term"),
    "style": ("periodName/term",),
}
# Within one of its actors:
LIDO_ACTOR = {
    "artist": (
        ".//nameActorSet/appellationValue[@pref='preferred']",
        ".//nameActorSet/appellationValue",
        "displayActorInRole",
    ),
    "artist role": (".//roleActor/term", ".//roleActor//prefLabel"),
    "artist qualifier": (".//attributionQualifierActor",),
    "artist birth year": (".//vitalDatesActor/earliestDate",),
    "artist death year": (".//vitalDatesActor/latestDate",),
}
# The types of titles and repositories that are the work's no longer.
LIDO_FORMER = "former|previous|ehemal|früher|ancien|voormalig"
LIDO_SIDE = {"type": "measurementType", "value": "measurementValue", "unit": "measurementUnit"}
# Within a resource, or else of the work:
LIDO_RIGHTS = ("rightsType/term", "rightsType//prefLabel", "rightsType/conceptID")
LIDO_CAPTION = ("resourceDescription", "resourcePerspective/term")
# Words for a resource's representations, from the best to the smallest. Others count as middling.
BEST_IMAGES, SMALL_IMAGES = "master|original|large|high|full|provided|lido00464", "thumb|preview|small|low|lido00451"
# The fields of which a record's several texts all count, and what joins them.
JOINED = {"subjects": "|", "description": "\n\n", "inscriptions": "\n", "medium": ", ", "dimensions": "; "}
