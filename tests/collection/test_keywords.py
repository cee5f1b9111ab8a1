import pytest

from museum.keywords import StyleFinder, infer_styles
from museum.models import Style
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs


@pytest.mark.parametrize(
    ("description", "style"),
    [
        ("A Baroque frame, but an IMPRESSIONIST picture, shown with the Impressionists.", "Impressionism"),
        ("A post-impressionist garden.", "Post-Impressionism"),
        ("Un chef-d'œuvre du maniérisme.", "Mannerism"),
        ("A romantic evening, full of symbolism.", None),
        ("", None),
    ],
)
def test_the_style_mentioned_most_wins(description, style):
    assert StyleFinder([]).style_of(description) == style


def test_the_museums_own_names_and_keywords_are_used(db):
    Style.objects.create(name="Barock")
    Style.objects.create(name="Hague School", keywords="Haagse School; polder")
    finder = StyleFinder(Style.objects.all())
    assert [finder.style_of(text) for text in ("Baroque drama", "Cows in a polder")] == ["Barock", "Hague School"]


def test_an_inferred_style_is_marked_follows_the_description_and_never_replaces_a_label(db):
    labelled = add_painting(style="Rococo", description="Hardly cubist.")
    unlabelled = add_painting(description="An early cubist still life.")
    run_jobs()
    labelled.refresh_from_db(), unlabelled.refresh_from_db()
    assert (labelled.style.name, labelled.style_inferred) == ("Rococo", False)
    assert (unlabelled.style.name, unlabelled.style_inferred) == ("Cubism", True)
    unlabelled.description = "A still life."
    unlabelled.save()
    run_jobs()
    unlabelled.refresh_from_db()
    assert (unlabelled.style, unlabelled.style_inferred) == (None, False)


def test_a_narrower_style_does_not_take_over_its_whole_movement(db):
    add_painting(style="Pointillist", status="withdrawn")
    painting = add_painting(description="A post-impressionist landscape.")
    assert [infer_styles(), infer_styles()] == [1, 0]
    painting.refresh_from_db()
    assert painting.style.name == "Post-Impressionism"


def test_a_links_address_is_no_evidence():
    assert StyleFinder([]).style_of("A *Baroque* [altar](https://cubism.example/cubism).") == "Baroque"
