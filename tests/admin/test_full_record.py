"""A painting's makers, images, label fields and image use, on its form and in its list."""

import pytest
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile

from museum import name_edits
from museum.models import Artist, LabelField, Painting
from tests.support.collection import add_painting, makers_of, new_picture
from tests.support.curating import act, errors, listed, upload
from tests.support.forms import Tab, change_tab
from tests.support.records import add_image, change

PAINTINGS = "/admin/museum/painting/"
ADD = f"{PAINTINGS}add/"
REFUSED = "while this form was open"


def images_of(painting):
    painting.refresh_from_db()
    further = painting.further_images.values_list("picture__colour", "caption")
    return [(painting.picture.colour, painting.image_caption), *further] if painting.picture else []


def triptych():
    further = [(new_picture((0, 255, 0)), "Left"), (new_picture((0, 0, 255)), "Right")]
    return add_painting(colour=(255, 0, 0), image_caption="Centre", further_images=further)


def test_makers_are_saved_in_order_and_the_work_hangs_under_each(curator):
    rubens = Artist.objects.create(name="Peter Paul Rubens", dates="1577–1640")
    typed = {"maker": "peter paul rubens", "maker-qualifier": "workshop of", "maker-role": "figures"}
    assert (
        Tab(curator, ADD)
        .send(title="Eden", image=upload(), **typed, **{"maker-2": "Jan Brueghel, 1568–1625"})
        .succeeded
    )
    painting = Painting.objects.get()
    assert makers_of(painting) == [("Peter Paul Rubens", "workshop of", "figures"), ("Jan Brueghel", "", "")]
    assert (painting.artist, Artist.objects.get(name="Jan Brueghel").dates) == (rubens, "1568–1625")
    assert curator.get("/api/v1/corridors/artist-jan-brueghel").json()["items"][0]["title"] == "Eden"
    assert "Workshop of Peter Paul Rubens; Jan Brueghel" in curator.get(PAINTINGS).text


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ({"maker-3-place": 1}, "CAB"),
        ({"maker-place": 3}, "BCA"),
        ({"maker-remove": "on"}, "BC"),
        ({"maker-2": ""}, "AC"),
        ({"maker-4": "A"}, "ABC"),
        ({"maker": "", "maker-2": "", "maker-3": ""}, ""),
    ],
)
def test_makers_can_be_moved_and_removed(curator, typed, left):
    painting = add_painting(artist="A", further_makers=["B", "C"])
    assert change_tab(curator, painting).send(**typed).succeeded
    assert "".join(name for name, *_parts in makers_of(painting)) == left


@pytest.mark.parametrize(
    "typed", [{"maker-2-role": "frame"}, {"maker-2": "x" * 256}, {"maker-role": "x" * 101}, {"maker-2": "Jan Both"}]
)
def test_a_refused_maker_adds_no_artist(curator, typed):
    for dates in ("1525–1569", "1618–1652"):
        Artist.objects.create(name="Jan Both", dates=dates)
    refused = Tab(curator, ADD).send(title="Eden", image=upload(), maker="New Name", **typed)
    assert (list(errors(refused.response)), Artist.objects.count()) == (["makers"], 2)
    assert refused.fields["maker"] == ["New Name"]


def test_an_untouched_form_changes_nothing(curator):
    older = Artist.objects.create(name="Jan Both", dates="Dutch, 1525–1569")
    younger = Artist.objects.create(name="Jan Both", dates="1618–1652")
    field = LabelField.objects.create(name="Frame")
    painting = add_painting(
        artist=older,
        further_makers=[(younger, "after", "frame")],
        further_images=["Verso"],
        label_values={str(field.pk): "Oak,\ngilt"},
        on_view=False,
        rights="© Estate",
    )
    before = Painting.objects.values().get()
    assert change_tab(curator, painting).send().succeeded
    assert Painting.objects.values().get() == before
    assert "No fields changed" in curator.get(f"{PAINTINGS}{painting.pk}/history/").text


def test_two_curators_changes_to_makers_and_images_are_both_kept(curator, administrator):
    painting = triptych()
    change_tab(curator, painting).send(**{"maker": "A", "maker-2": "B"})
    first, second = change_tab(administrator, painting), change_tab(curator, painting)
    assert first.send(**{"maker-3": "C", "image-2-remove": "on", "on_view": "false"}).succeeded

    refused = second.send(**{"maker-2-role": "frame", "image-4": upload((9, 9, 9)), "image-4-caption": "Verso"})
    assert all(words in refused.text for words in (REFUSED, "“A; B; C”", "“No”"))
    assert refused.send().succeeded
    assert makers_of(painting) == [("A", "", ""), ("B", "", "frame"), ("C", "", "")]
    assert [caption for _colour, caption in images_of(painting)] == ["Centre", "Right", "Verso"]
    assert painting.on_view is False


def test_an_older_form_does_not_bring_back_a_merged_artist(curator):
    painting = add_painting(artist="Tiziano")
    titian, tab = Artist.objects.create(name="Titian"), change_tab(curator, painting)
    act(curator, "merge", [painting.artist, titian], survivor=titian.pk)
    assert tab.send(**{"maker-2": "Giorgione"}).send().succeeded
    assert [name for name, *_parts in makers_of(painting)] == ["Titian", "Giorgione"]


def test_a_role_that_was_typed_follows_an_artist_who_was_renamed_meanwhile(curator):
    painting = add_painting(artist="Rubens", further_makers=[("Snyders", "", "")])
    tab = change_tab(curator, painting)
    change(painting.artist, name="Peter Paul Rubens")
    name_edits.delete([Artist.objects.get(name="Snyders")])
    refused = tab.send(**{"maker-role": "figures", "maker-2-role": "eagle"})
    assert "What you typed for “Snyders (eagle)” has no place now." in refused.text
    assert refused.send().succeeded
    assert makers_of(Painting.objects.get()) == [("Peter Paul Rubens", "", "figures")]


def test_several_files_can_be_chosen_at_once_and_sent_twice(curator):
    tab = Tab(curator, ADD)
    files = [upload(colour) for colour in ((255, 0, 0), (0, 255, 0))]
    for _ in range(2):
        copies = [SimpleUploadedFile(file.name, file.file.getvalue()) for file in files]
        assert tab.send(title="Diptych", image=copies).succeeded
    assert images_of(Painting.objects.get()) == [("#ff0000", ""), ("#00ff00", "")]


def test_another_image_can_lead_and_takes_its_caption_along(curator):
    painting = triptych()
    change_tab(curator, painting).send(**{"image-3-place": 1})
    assert images_of(painting) == [("#0000ff", "Right"), ("#ff0000", "Centre"), ("#00ff00", "Left")]
    change_tab(curator, painting).send(**{"image-remove": "on", "image-3": upload((255, 255, 255))})
    assert images_of(painting) == [("#ff0000", "Centre"), ("#ffffff", "Left")]


def test_one_damaged_file_loses_none_of_the_others(curator):
    painting = add_painting(colour=(255, 0, 0))
    files = [SimpleUploadedFile("scan.jpg", b"not an image"), upload((0, 255, 0))]
    refused = change_tab(curator, painting).send(**{"image-2": files, "image-2-caption": "Verso"})
    assert (list(errors(refused.response)), len(images_of(painting))) == (["images"], 1)
    assert refused.send().succeeded
    assert images_of(painting) == [("#ff0000", ""), ("#00ff00", "Verso")]


def test_a_published_work_loses_its_last_image_only_on_purpose(curator):
    painting = add_painting()
    tab = change_tab(curator, painting)
    assert not tab.send(**{"image-remove": "on"}).succeeded
    assert tab.send(**{"image-remove": "on", "without_image": "on"}).succeeded
    assert (images_of(painting), curator.get(painting.get_absolute_url()).status_code) == ([], 200)
    assert change_tab(curator, painting).send(credit="Gift").succeeded


def test_works_without_an_image_are_published_in_bulk_only_after_asking(curator):
    ready, bare = add_painting(status="draft"), add_painting(picture=None, status="draft")
    assert "choose it alone" in act(curator, "publish", [ready, bare]).text
    asked = Tab(curator, PAINTINGS).act("publish", [ready, bare])
    assert list(Painting.objects.published()) == [ready]

    assert asked.send().succeeded
    assert (Painting.objects.published().count(), listed(curator, Painting, status__exact="unhung")) == (2, [bare])
    assert "1 of them without an image" in curator.get("/admin/").text


def test_a_new_copyright_notice_restricts_an_open_image_once(curator):
    painting = add_painting()
    assert "now Restricted" in change_tab(curator, painting).send(rights="© Estate of A").text
    assert Painting.objects.get().image_use == "restricted"
    change_tab(curator, painting).send(image_use="open")
    change_tab(curator, painting).send(rights="© 1950 Estate of A")
    assert Painting.objects.get().image_use == "open"


def test_image_use_is_set_on_all_that_a_filter_found(curator):
    drawings = [add_painting(object_type="Drawing") for _ in range(2)]
    other = add_painting(object_type="Painting")
    act(curator, "set_image_use", drawings[:1], "?object_type=Drawing", select_across=1, image_use="withheld")
    assert listed(curator, Painting, image_use="withheld") == drawings[::-1]
    assert [item["id"] for item in curator.get("/api/v1/corridors/for-you").json()["items"]] == [other.pk]


def test_withholding_names_the_paintings_that_still_show_the_same_file(curator):
    work, copy, _other = add_painting("Nude"), add_painting("Copy"), add_painting("Other")
    assert "still see" not in change_tab(curator, work).send(image_use="withheld").text
    add_image(copy, picture=work.picture)
    warning = f'have the same file: <a href="{PAINTINGS}{copy.pk}/change/">Copy</a><'
    assert warning in Tab(curator, PAINTINGS).act("set_image_use", [work]).send(image_use="withheld").text
    assert warning in change_tab(curator, work).send(title="Bather").text


@pytest.mark.parametrize(
    ("name", "dates"),
    [("Jan Both", "Dutch, Utrecht c. 1618–1652 Utrecht"), ("Tom Roe, Jr.", "1900–1950"), ("Tom French", "born 1982")],
)
def test_a_new_maker_is_typed_as_the_list_shows_the_others(curator, name, dates):
    change_tab(curator, add_painting()).send(maker=f"{name}, {dates}")
    assert Painting.objects.values_list("artist__name", "artist__dates").get() == (name, dates)


def test_an_older_list_does_not_open_an_image_that_was_restricted_since(curator):
    painting = add_painting("Harbour")
    asked = Tab(curator, PAINTINGS).act("set_image_use", [painting])
    change_tab(curator, painting).send(image_use="restricted")
    assert "opened the list: Harbour." in asked.send(image_use="open").text
    assert Painting.objects.get().image_use == "restricted"


def test_filters_appear_once_paintings_differ(curator):
    def filters():
        return {str(each.title) for each in curator.get(PAINTINGS).context["cl"].filter_specs}

    add_painting()
    before = filters()
    away = add_painting(on_view=False, object_type="Drawing", image_use="site only")
    assert filters() - before == {"on view", "object type", "image use"}
    assert (listed(curator, Painting, on_view="False"), listed(curator, Painting, on_view="x")) == ([away], [])


def test_staff_who_may_only_look_can_open_a_painting(powerless_staff):
    User.objects.get().user_permissions.add(Permission.objects.get(codename="view_painting"))
    field = LabelField.objects.create(name="Frame")
    painting = add_painting(artist="Anna Berg", further_makers=["Carl Dahl"], label_values={str(field.pk): "Oak"})
    page = powerless_staff.get(f"{PAINTINGS}{painting.pk}/change/").text
    assert "Anna Berg; Carl Dahl" in page
    assert "Oak" in page
