import gc
import weakref

from django.utils import translation

from corridors import cache
from corridors.kinds import KINDS
from corridors.middleware import plan_of
from corridors.views.fragments import render_shared
from tests.support.pages import PageVisitor
from tests.support.walks import WALL


def test_what_is_remembered_is_bounded():
    made = []
    remembered = cache.cached(cache.models)(made.append)
    for number in (0, 0, 1, 2, 3, 4, 0):
        remembered(number)
    assert made == [0, 1, 2, 3, 4, 0]


def test_a_replaced_floor_plan_leaves_memory(two_schools, rf):
    red, _blue = two_schools
    guest = PageVisitor({red[0]: 5})
    for path in ("/", WALL, "/artists/", red[1].get_absolute_url()):
        guest.get(path)
    plan = weakref.ref(plan_of(rf.get("/")))
    red[0].save()
    guest.get("/about/")
    gc.collect()
    assert plan() is None


def test_each_language_has_its_own_words(two_schools, rf, settings, tmp_path):
    (tmp_path / "month.html").write_text('{% load i18n %}{% translate "January" %} {{ year }}')
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    period = next(corridor for corridor in plan_of(rf.get("/")).listed if corridor.kind is KINDS["period"])
    words = []
    for language in ("en", "fr", "en"):
        with translation.override(language):
            words.append((render_shared("month.html", {}, year="<1640>"), period.name))
    english = "January &lt;1640&gt;", "Early 17th century"
    french = "janvier &lt;1640&gt;", "Première moitié du XVIIe\N{NO-BREAK SPACE}siècle"
    assert words == [english, french, english]


def test_a_request_keeps_its_plan_when_a_later_one_has_a_newer(two_schools, rf):
    early, late = rf.get("/"), rf.get("/")
    plan = plan_of(early)
    two_schools[0][0].save()
    newer = plan_of(late)
    assert plan_of(early) is plan is not newer
    assert plan_of(rf.get("/")) is newer
