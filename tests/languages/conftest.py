import pytest

from corridors.models import Exhibition, Page
from museum.models import Museum
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.languages import speak, translate


@pytest.fixture
def night(db):
    """A painting that is translated into French, in an English museum that also offers French and Dutch."""
    speak("en", "fr", "nl")
    painting = add_painting(
        "The Night Watch",
        "Titian",
        "Baroque",
        subjects=["dogs", "Soldiers"],
        further_makers=[("Raphael", "after")],
        genre="group portrait",
        medium="Oil on canvas",
        date="about 1642",
        credit="A bequest",
        description="A company *marches* out.",
        alt_text="Men with pikes.",
    )
    translate(painting, "fr", title="La Ronde de nuit", genre="portrait de groupe", medium="Huile sur toile")
    translate(painting, "fr", description="Une compagnie *sort*.", alt_text="Des hommes armés de piques.")
    translate(painting.artist, "fr", name="Titien", biography="Né à Cadore.")
    translate(painting.makers[1].artist, "fr", name="Raphaël")
    translate(painting.style, "fr", name="Art baroque")
    translate(painting.subjects.get(name="dogs"), "fr", name="chiens")
    exhibition = Exhibition.objects.create(title="After Dark", wall_text="Lamps are lit.", published=True)
    exhibition.hang([painting.pk])
    translate(exhibition, "fr", title="La nuit venue", wall_text="On allume les lampes.")
    translate(Page.objects.create(kind="about", text="We opened in 1885."), "fr", text="Ouvert en 1885.")
    translate(Museum.load(), "fr", name="Musée de la Ville")
    run_jobs()
    return painting
