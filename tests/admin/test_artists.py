"""Artists who share paintings, and names that hold several."""

import pytest
from django.core.management import call_command

from museum.models import Artist, Painting, Style
from tests.support.collection import add_painting, makers_of
from tests.support.curating import act, listed
from tests.support.forms import Tab, change_tab

ARTISTS = "/admin/museum/artist/"
SPLIT = f"{ARTISTS}split/"
JOINT = "Peter Paul Rubens; Jan Brueghel"


def names_of(painting):
    return [name for name, _qualifier, _role in makers_of(painting)]


def import_rows(folder, *rows):
    (folder / "works.csv").write_text("\n".join(["id,title,artist", *rows]))
    call_command("import_paintings", str(folder / "works.csv"))


def test_a_painting_counts_once_for_each_of_its_makers(curator):
    shared = add_painting(artist="A", further_makers=[("A", "workshop of"), "B", ("B", "after")])
    own = add_painting(artist="B")
    assert [artist.painting_count for artist in listed(curator, Artist)] == [1, 2]
    assert listed(curator, Painting, artist__id__exact=own.artist_id) == [own, shared]
    assert "B (2 paintings)" in act(curator, "delete_selected", [own.artist]).text


def test_a_deleted_first_maker_gives_way_to_the_second(curator):
    painting = add_painting(artist="A", artist_role="figures", further_makers=[("B", "after", "sky"), "C"])
    act(curator, "delete_selected", [painting.artist], answered="yes")
    assert makers_of(painting) == [("B", "after", "sky"), ("C", "", "")]


def test_imports_leave_out_a_deleted_further_maker(curator, tmp_path):
    import_rows(tmp_path, f"1,Eden,{JOINT}")
    act(curator, "delete_selected", [Artist.objects.get(name="Jan Brueghel")], answered="yes")
    import_rows(tmp_path, f"1,Eden,{JOINT}", f"2,Sight,{JOINT}")
    assert list(map(names_of, Painting.objects.all())) == [["Peter Paul Rubens"]] * 2


def test_a_merge_lists_a_maker_once_and_loses_no_words(curator):
    link = "https://www.wikidata.org/wiki/Q47551"
    tiziano = Artist.objects.create(name="Tiziano", biography="Born in Cadore.", link=link)
    titian = Artist.objects.create(name="Titian", biography="Worked in Venice.")
    both = add_painting(artist=tiziano, artist_role="figures", further_makers=["Giorgione", (titian, "", "sky")])
    second = add_painting(artist="Giorgione", further_makers=[(tiziano, "workshop of")])
    act(curator, "merge", [tiziano, titian], survivor=titian.pk)
    titian.refresh_from_db()
    assert makers_of(both) == [("Titian", "", "figures, sky"), ("Giorgione", "", "")]
    assert makers_of(second) == [("Giorgione", "", ""), ("Titian", "workshop of", "")]
    assert (titian.biography, titian.link) == ("Worked in Venice.\n\nBorn in Cadore.", link)


def test_merged_styles_keep_an_introduction(curator):
    kept, other = Style.objects.create(name="Baroque"), Style.objects.create(name="Barock", introduction="Drama.")
    act(curator, "merge", [kept, other], survivor=kept.pk)
    assert Style.objects.get().introduction == "Drama."


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("q5598", "https://www.wikidata.org/wiki/Q5598"),
        ("http://www.wikidata.org/entity/Q5598", "https://www.wikidata.org/wiki/Q5598"),
        ("500011051", "https://vocab.getty.edu/page/ulan/500011051"),
        ("https://example.org/Q5598", ""),
    ],
)
def test_a_link_is_a_records_address_or_number(curator, typed, link):
    sent = change_tab(curator, Artist.objects.create(name="Rembrandt")).send(link=typed)
    assert (Artist.objects.get().link, sent.succeeded) == (link, bool(link))


def test_only_joint_and_qualified_names_are_offered(curator):
    offered = [JOINT, "Rubens and Brueghel", "Workshop of Rembrandt"]
    for name in [
        *offered,
        "Francisco de Goya y Lucientes",
        "Master of the Virgin and Child",
        "Hans Holbein, the Younger",
    ]:
        add_painting(artist=name)
    assert [form.artist.name for form, *_cells in curator.get(SPLIT).context["names"]] == offered
    assert "3 names seem" in curator.get(ARTISTS).text
    assert "3 artists’ names could be split" in curator.get("/admin/").text
    assert Artist.objects.count() == 6


def test_a_split_hangs_the_work_under_each_and_keeps_the_address(curator):
    rubens = Artist.objects.create(name="Peter Paul Rubens", dates="1577–1640")
    painting = add_painting(artist=JOINT, artist_qualifier="after", further_makers=["Frans Snyders"])
    address, tab = f"/corridors/artist-{painting.artist.slug}/", Tab(curator, SPLIT)
    typed = {"ticked": painting.artist_id, f"{painting.artist_id}-maker-2-role": "landscape", "split": ""}
    other_tab = Tab(curator, SPLIT)
    assert tab.send(**typed).succeeded
    assert "passed over" in other_tab.send(**typed).text

    assert makers_of(painting) == [
        (rubens.name, "after", ""),
        ("Jan Brueghel", "after", "landscape"),
        ("Frans Snyders", "", ""),
    ]
    assert Artist.objects.count() == 3
    assert curator.get(address).url == "/corridors/artist-peter-paul-rubens/"


def test_a_name_that_is_left_whole_is_not_offered_again(curator):
    artist = add_painting(artist="Pierre Commoy and Gilles Blanchard").artist
    assert Tab(curator, SPLIT).send(ticked=artist.pk, leave="").succeeded
    assert (curator.get(SPLIT).context["names"], list(Artist.objects.all())) == ([], [artist])


def test_any_name_can_be_split_and_imports_do_not_bring_it_back(curator, tmp_path):
    import_rows(tmp_path, "1,Eden,Rubens Brueghel")
    joint = Artist.objects.get()
    tab = Tab(curator, ARTISTS).act("split", [joint])
    assert "Nothing was split" in tab.send(ticked=joint.pk).text
    assert tab.send(ticked=joint.pk, **{f"{joint.pk}-maker": "Rubens", f"{joint.pk}-maker-2": "Brueghel"}).succeeded
    change_tab(curator, Artist.objects.get(name="Brueghel")).send(name="Jan Brueghel")

    import_rows(tmp_path, "1,The Garden of Eden,Rubens Brueghel", "2,Sight,Rubens Brueghel")
    assert list(map(names_of, Painting.objects.all())) == [["Rubens", "Jan Brueghel"]] * 2
    assert Artist.objects.count() == 2
