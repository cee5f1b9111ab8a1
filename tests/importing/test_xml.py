"""XML as collection systems export it."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from museum.importing.records import ImportRefused
from museum.importing.tables import read_table
from museum.licences import is_copyright
from museum.models import Painting
from tests.support.catalogues import picture, run
from tests.support.sources import opened
from tests.support.xml_and_json import FLAT_RECORD, WORKS, labels, makers, written

pytestmark = pytest.mark.django_db

DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
# Each is a file's frame, and one record of it.
SHAPES = {
    "flat": ("<Root><Title>Export</Title>{}</Root>", FLAT_RECORD),
    "attributes": ("<rows>{}</rows>", '<row ID="{}" Title="{}" Artist="{}"/>'),
    "access": (
        "<dataroot>{}</dataroot>",
        "<t><ID>{}</ID><Title>{}</Title><Artist_x0020_name>{}</Artist_x0020_name></t>",
    ),
    "nested": (
        "<export><objects>{}</objects></export>",
        '<object id="{}"><titles><title>{}</title></titles>'
        "<makers><maker><name>{}</name><id>4</id></maker></makers></object>",
    ),
    "emu": (
        '<table name="ecatalogue">{}</table>',
        '<tuple><atom name="irn">{}</atom><atom name="Title">{}</atom><atom name="Creator">{}</atom></tuple>',
    ),
    "filemaker": (
        '<FMPXMLRESULT xmlns="http://www.filemaker.com/fmpxmlresult"><ERRORCODE>0</ERRORCODE><METADATA>'
        '<FIELD NAME="ID"/><FIELD NAME="Title"/><FIELD NAME="Artist"/></METADATA>'
        "<RESULTSET>{}</RESULTSET></FMPXMLRESULT>",
        '<ROW RECORDID="5"><COL><DATA>{}</DATA></COL><COL><DATA>{}</DATA></COL><COL><DATA>{}</DATA></COL></ROW>',
    ),
    "oai": (
        f"<OAI-PMH {DC}><responseDate>2020</responseDate><ListRecords>{{}}</ListRecords></OAI-PMH>",
        "<record><header><identifier>{}</identifier><datestamp>2020-01-01</datestamp></header><metadata><dc>"
        "<dc:title>{}</dc:title><dc:creator>{}</dc:creator></dc></metadata></record>",
    ),
    "rdf": (
        f"<rdf:RDF {DC}>{{}}</rdf:RDF>",
        '<rdf:Description rdf:about="http://example.org/{0}"><dc:identifier>{0}</dc:identifier><dc:title>{1}</dc:title>'
        '<dc:creator rdf:resource="#p{0}"/></rdf:Description><Agent rdf:about="#p{0}"><name>{2}</name></Agent>',
    ),
    "sparql": (
        '<sparql><head><variable name="id"/></head><results>{}</results></sparql>',
        '<result><binding name="id"><literal>{}</literal></binding><binding name="itemLabel"><literal xml:lang="en">{}'
        '</literal></binding><binding name="creatorLabel"><literal>{}</literal></binding></result>',
    ),
    "spreadsheet": (
        '<Workbook><Worksheet Name="A"><Table><Row><Cell><Data>ID</Data></Cell>'
        '<Cell Index="3"><Data>Title</Data></Cell>'
        "<Cell><Data>Artist</Data></Cell></Row>{}</Table></Worksheet></Workbook>",
        '<Row><Cell MergeAcross="1"><Data>{}</Data></Cell>'
        "<Cell><Data>{}</Data></Cell><Cell><Data>{}</Data></Cell></Row>",
    ),
    "html": ("<html><table><tr><th>ID<th>Title<th>Artist{}</table>", "<tr><td>{}<td><b>{}</b>&nbsp;<td>{}"),
}
LIDO = """<l:lidoWrap xmlns:l="http://www.lido-schema.org"><l:lido><l:lidoRecID>r1</l:lidoRecID><l:descriptiveMetadata>
<l:objectWorkType><l:term>painting</l:term></l:objectWorkType>
<l:titleSet><l:appellationValue l:pref="alternate">Eden</l:appellationValue></l:titleSet>
<l:titleSet><l:appellationValue l:pref="preferred">Paradise</l:appellationValue></l:titleSet>
<l:repositorySet><l:workID>253</l:workID></l:repositorySet>
<l:objectMeasurements>{frame}<l:extentMeasurements>frame</l:extentMeasurements></l:objectMeasurements>
<l:objectMeasurements>{sides}</l:objectMeasurements>
<l:eventSet><l:event><l:eventType><l:term>Acquisition</l:term></l:eventType>{donor}
<l:eventDate><l:displayDate>1822</l:displayDate></l:eventDate></l:event>
<l:event><l:eventType><l:conceptID>http://terminology.lido-schema.org/lido00007</l:conceptID></l:eventType>{makers}
<l:eventDate><l:displayDate>c. 1615</l:displayDate></l:eventDate></l:event></l:eventSet>
</l:descriptiveMetadata><l:resourceSet>
<l:resourceRepresentation l:type="image_thumb"><l:linkResource>https://example.org/s.jpg</l:linkResource>
</l:resourceRepresentation><l:resourceRepresentation l:type="image_master">
<l:linkResource>https://example.org/a.jpg</l:linkResource></l:resourceRepresentation>
<l:rightsResource><l:creditLine>© The heirs</l:creditLine></l:rightsResource></l:resourceSet>
<l:resourceSet><l:resourceRepresentation><l:linkResource>https://example.org/b.jpg</l:linkResource>
</l:resourceRepresentation><l:resourceDescription>Verso</l:resourceDescription></l:resourceSet></l:lido></l:lidoWrap>"""


def document(shape, works=WORKS):
    frame, record = SHAPES[shape]
    return frame.format("".join(record.format(*work) for work in works))


@pytest.mark.parametrize("count", [2, 1])
@pytest.mark.parametrize("shape", SHAPES)
def test_records_are_found_in_each_system_s_shape(tmp_path, shape, count):
    name = "t.xls" if shape in ("html", "spreadsheet") else "t.xml"
    assert labels(opened(written(tmp_path, document(shape, WORKS[:count]), name))) == WORKS[:count]


@pytest.mark.parametrize(("codec", "title"), [("ISO-8859-2", "Łąka"), ("Shift_JIS", "朝の港"), ("UTF-16", "Été")])
def test_a_declared_encoding_is_read(tmp_path, codec, title):
    text = f'<?xml version="1.0" encoding="{codec}"?>' + document("flat", [("1", title, "")])
    assert opened(written(tmp_path, text, encoding=codec)).records[0].title == title


def test_paintings_are_found_after_a_long_list_of_people(tmp_path):
    people = "<Person><ID>1</ID><Name>Ann Lee</Name></Person>" * 8000
    assert labels(opened(written(tmp_path, document("flat").replace("<Obj>", f"{people}<Obj>", 1)))) == WORKS


def test_what_lies_outside_the_records_is_named(tmp_path):
    text = document("flat").replace("</Root>", "<Loans><Borrower>Town hall</Borrower></Loans></Root>")
    assert "Root/Title, Loans/Borrower" in opened(written(tmp_path, text)).notes[0]


def test_attributes_and_inner_elements_describe_makers_images_and_sizes(tmp_path):
    fields = (
        '<title>Jug</title><creator qualifier="circle of">Ann Lee</creator><creator role="sitter">Owen Pike</creator>'
        '<size unit="mm"><height>500</height><width>600</width></size><description>A <i>blue</i> jug</description>'
        '<images><image src="https://example.org/a"/><image caption="Back" src="https://example.org/b"/></images>'
    )
    first, second = opened(written(tmp_path, f"<all><oil>{fields}</oil><drawing>{fields}</drawing></all>")).records
    assert makers(first) == makers(second) == [("Ann Lee", "circle of", "")]
    assert (first.height_cm, first.description, first.further_images[0].caption) == (50, "A *blue* jug", "Back")


def test_dublin_core_s_repeated_elements_are_told_apart(tmp_path):
    elements = {
        "title": ["Jug"],
        "identifier": ["1985.12", "https://example.org/12", "https://example.org/12.jpg"],
        "format": ["oil on canvas", "73 x 92 cm", "image/jpeg"],
    }
    inner = "".join(f"<dc:{name}>{text}</dc:{name}>" for name, texts in elements.items() for text in texts)
    (work,) = opened(written(tmp_path, f"<all {DC}><dc>{inner}</dc></all>")).records
    assert (work.ref, work.source_url, work.image_name) == tuple(elements["identifier"])
    assert (work.medium, work.height_cm) == ("oil on canvas", 73)


def test_a_lido_record_keeps_its_makers_images_rights_and_size(tmp_path):
    def actor(name, role="", qualifier=""):
        return (
            f"<l:eventActor><l:nameActorSet><l:appellationValue>{name}</l:appellationValue></l:nameActorSet><l:roleActor>"
            f"<l:term>{role}</l:term></l:roleActor><l:attributionQualifierActor>{qualifier}</l:attributionQualifierActor>"
            "</l:eventActor>"
        )

    def sides(*lengths):
        side = "<l:measurementType>{}</l:measurementType><l:measurementUnit>mm</l:measurementUnit>"
        side = f"<l:measurementsSet>{side}<l:measurementValue>{{}}</l:measurementValue></l:measurementsSet>"
        return "".join(map(side.format, ("height", "width"), lengths))

    people = actor("Peter Paul Rubens", "figures", "workshop of") + actor("Jan Brueghel")
    text = LIDO.format(frame=sides(900, 1300), sides=sides(743, 1147), donor=actor("Ann Gray"), makers=people)
    source = opened(written(tmp_path, text))
    (work,) = source.records
    assert (work.ref, work.inventory_number, work.title, work.date) == ("r1", "253", "Paradise", "c. 1615")
    assert makers(work) == [("Peter Paul Rubens", "workshop of", "figures"), ("Jan Brueghel", "", "")]
    assert (work.height_cm, work.width_cm, work.rights) == (74.3, 114.7, "© The heirs")
    assert work.image_name.endswith("/a.jpg") and [each.caption for each in work.further_images] == ["Verso"]
    assert "lido:titleSet.appellationValue" in source.columns


@pytest.mark.parametrize("grouped", [True, False])
def test_adlib_s_repeated_fields_stay_with_their_maker(tmp_path, grouped):
    def group(name, **fields):
        inner = "".join(f"<{key.replace('_', '.')}>{text}</{key.replace('_', '.')}>" for key, text in fields.items())
        return f"<{name}>{inner}</{name}>" if grouped else inner

    fields = [
        group("Title", title="Paradise"),
        group("Production", creator="Rubens, Peter Paul", creator_role="", creator_qualifier="atelier van"),
        group("Production", creator="Brueghel, Jan", creator_role="landscape", creator_qualifier=""),
        group("Dimension", dimension_type="hoogte", dimension_value="74", dimension_unit="cm"),
        group("Dimension", dimension_type="breedte", dimension_value="114", dimension_unit="cm"),
        *(
            group("Reproduction", reproduction_reference=picture(tmp_path / f"{n}.png", n).name, reproduction_web=mark)
            for n, mark in enumerate(["x", "", ""])
        ),
    ]
    fields = [each.replace(".web", ".web_exclusion") for each in fields]
    text = f"<adlibXML><recordList><record><priref>5</priref>{''.join(fields)}</record></recordList></adlibXML>"
    (work,) = opened(written(tmp_path, text)).records
    assert makers(work) == [("Peter Paul Rubens", "atelier van", ""), ("Jan Brueghel", "", "landscape")]
    assert (work.ref, work.title, work.height_cm, work.width_cm) == ("5", "Paradise", 74, 114)
    assert [work.image.name, work.further_images[0].image.name] == ["1.png", "2.png"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a><title>&c;</title></a>', "entities"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "other.txt">]><a><title>&b;</title></a>', "entities"),
        ("<a>" * 5000, "nested too deeply"),
        ("<a>\n<b></a>", "line 2"),
        ("<a/>", "no records"),
        ("<table>" + "<tr><td colspan=9999>a" * 5000, "too large"),
    ],
    ids=range(6),
)
def test_unsafe_or_broken_xml_is_refused(tmp_path, text, cause):
    with pytest.raises(ImportRefused, match=cause):
        opened(written(tmp_path, text))


def test_a_doctype_and_a_database_s_control_characters_do_no_harm(tmp_path):
    text = '<!DOCTYPE Root SYSTEM "absent.dtd">' + document("flat", [("1", "Blue&#11;Jug\x1d", "")])
    assert opened(written(tmp_path, text)).records[0].title == "Blue Jug"


def test_memory_is_in_proportion_to_the_file(tmp_path):
    path = written(tmp_path, document("flat", [("", "", "")] * 20_000 + WORKS))
    read_table(written(tmp_path, document("flat"), "small.xml"), bool)
    tracemalloc.start()
    rows = list(read_table(path, lambda heading: heading in ("ID", "Artist")).rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(rows) == 2 and peak < 10 * path.stat().st_size


TAGS = st.sampled_from(["lido", "RDF", "record", "title", "Production", "Row", "Workbook", "table", "td", "field"])


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.recursive(
        st.sampled_from(["", "1", "a"]), lambda inner: st.builds("<{0}>{1}{2}</{0}>".format, TAGS, inner, inner)
    )
)
def test_any_tree_is_read_or_refused(tmp_path_factory, text):
    try:
        table = read_table(written(tmp_path_factory.getbasetemp(), text), "title".__eq__)
    except ImportRefused as error:
        assert "t.xml" in str(error)
    else:
        assert all(len(cells) >= len(table.header) for _number, cells in table.rows)


def test_images_are_not_imported_without_their_broken_export(tmp_path):
    picture(tmp_path / "007.png", 1)
    written(tmp_path, document("flat")[:-3], "export.xml")
    with pytest.raises(ImportRefused, match="not valid XML"):
        opened(tmp_path)


def harvest(*records, deleted=()):
    live = (
        f"<record><header><identifier>{n}</identifier></header><metadata>{text}</metadata></record>"
        for n, text in records
    )
    gone = (f'<record><header status="deleted"><identifier>{n}</identifier></header></record>' for n in deleted)
    return f"<OAI-PMH><ListRecords>{''.join([*live, *gone])}</ListRecords></OAI-PMH>"


@pytest.mark.parametrize(
    "record",
    [
        "<dc><title>{}</title><creator>Ann Lee</creator></dc>",
        "<lido><lidoRecID>{0}</lidoRecID><titleSet><appellationValue>{0}</appellationValue></titleSet><eventSet><event>"
        "<eventActor><displayActorInRole>Ann Lee</displayActorInRole></eventActor></event></eventSet></lido>",
    ],
    ids=["dc", "lido"],
)
def test_a_deleted_oai_record_withdraws_its_painting_and_makes_none(tmp_path, record):
    jug, road = ("oai:1", record.format("Jug")), ("oai:2", record.format("Road"))
    run(written(tmp_path, harvest(jug, road, deleted=["oai:3"])))
    run(written(tmp_path, harvest(jug, deleted=["oai:2", "oai:3"])))
    assert list(Painting.objects.order_by("ref").values_list("title", "artist__name", "status")) == [
        ("Jug", "Ann Lee", "draft"),
        ("Road", "Ann Lee", "withdrawn"),
    ]


@pytest.mark.parametrize("harvested", [False, True])
@pytest.mark.parametrize(
    "graph",
    [
        '<ProvidedCHO about="w">{work}</ProvidedCHO><Aggregation><aggregatedCHO resource="w"/>{image}</Aggregation>',
        '<Aggregation><aggregatedCHO><ProvidedCHO about="w">{work}</ProvidedCHO></aggregatedCHO>{image}</Aggregation>',
        '<ProvidedCHO about="w"/><Aggregation><aggregatedCHO resource="w"/>{image}</Aggregation>'
        '<Proxy>{work}<proxyFor resource="w"/></Proxy>'
        '<EuropeanaAggregation><creator>Europeana</creator><aggregatedCHO resource="w"/></EuropeanaAggregation>',
    ],
    ids=["flat", "nested", "proxy"],
)
def test_an_edm_work_has_its_maker_image_and_both_statements_of_rights(tmp_path, graph, harvested):
    statement = "http://rightsstatements.org/vocab/InC/1.0/"
    text = graph.format(
        work='<title>Jug</title><creator resource="p"/><type>painting</type><type>IMAGE</type><rights>Town</rights>',
        image=f'<isShownBy><WebResource about="https://example.org/a"/></isShownBy><rights resource="{statement}"/>',
    )
    text = f'<RDF>{text}<Agent about="p"><prefLabel>Ann Lee</prefLabel></Agent></RDF>'
    (work,) = opened(written(tmp_path, harvest(("1", text)) if harvested else text)).records
    assert (work.title, work.artist, work.object_type) == ("Jug", "Ann Lee", "painting")
    assert work.image_name == "https://example.org/a" and is_copyright(work.rights) and "Town" in work.rights


def test_lido_s_former_title_former_owner_and_frame_are_not_the_work_s(tmp_path):
    title = '<titleSet type="{}"><appellationValue>{}</appellationValue></titleSet>'
    owner = '<repositorySet type="{}"><workID>{}</workID></repositorySet>'
    size = (
        "<objectMeasurementsSet><displayObjectMeasurements>{}</displayObjectMeasurements>"
        "<objectMeasurements><extentMeasurements>{}</extentMeasurements></objectMeasurements></objectMeasurementsSet>"
    )
    text = (
        f"<lido><titleWrap>{title.format('Former title', 'Eden')}{title.format('', 'Paradise')}</titleWrap>"
        f"<repositoryWrap>{owner.format('former', 'X9')}{owner.format('', '253')}</repositoryWrap>"
        f"{size.format('90 x 100 cm', 'frame')}{size.format('60 x 70 cm', 'canvas')}</lido>"
    )
    (work,) = opened(written(tmp_path, text)).records
    assert (work.title, work.inventory_number, work.height_cm) == ("Paradise", "253", 60)
