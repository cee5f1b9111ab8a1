from museum.models import Painting, Style
from recommender.models import StyleSuggestion
from recommender.pictures.style_suggestions import suggest
from tests.support.collection import add_painting
from tests.support.curating import listed
from tests.support.forms import Tab, change_tab
from tests.support.jobs import run_jobs

SUGGESTIONS = "/admin/recommender/stylesuggestion/"


def blue_seascape():
    return add_painting("Like", "Paul Cézanne", colour=(30, 60, 180), genre="marine", year_from=1880)


def test_only_a_likely_style_is_suggested(curator, two_schools):
    like = blue_seascape()
    unlike = add_painting("Unlike", colour=(120, 60, 140), genre="still life", year_from=1990)
    run_jobs()
    assert [suggestion.painting for suggestion in StyleSuggestion.objects.all()] == [like]

    StyleSuggestion.objects.create(painting=unlike, style=Style.objects.first(), confidence=0.004)
    assert [suggestion.painting for suggestion in listed(curator, StyleSuggestion)] == [like]


def test_a_tick_accepts_only_the_style_that_the_curator_saw(curator, two_schools):
    painting = blue_seascape()
    run_jobs()
    tab, seen = Tab(curator, SUGGESTIONS), StyleSuggestion.objects.get()
    Painting.objects.filter(style__name="Impressionism").update(style=Style.objects.create(name="Fauvism"))
    suggest()
    assert "had changed" in tab.act("accept", [seen]).text
    assert Painting.objects.get(pk=painting.pk).style is None

    tab, seen = Tab(curator, SUGGESTIONS), StyleSuggestion.objects.get()
    suggest()
    assert tab.act("accept", [seen]).succeeded
    assert Painting.objects.get(pk=painting.pk).style.name == "Fauvism"


def test_a_style_that_a_curator_removed_is_not_suggested(curator, two_schools):
    change_tab(curator, two_schools[0][0]).send(style="")
    suggest()
    assert (Painting.objects.filter(style=None).count(), listed(curator, StyleSuggestion)) == (1, [])
