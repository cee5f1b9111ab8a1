import pytest

from museum.importing.pipeline import run_import
from museum.models import Import, Painting
from tests.support.collection import add_painting, image_bytes
from visitors.models import Rating, Visitor

pytestmark = pytest.mark.django_db


def import_sample():
    run_import(Import(from_command=True, location="sample", name="Sample", limit=2))


@pytest.fixture
def sample():
    import_sample()
    return list(Painting.objects.all())


def test_they_arrive_once_and_rate_only_the_sample(sample):
    before = Visitor.objects.count(), Rating.objects.count()
    add_painting(ref="study-003")
    import_sample()
    assert (Visitor.objects.filter(simulated=True).count(), Rating.objects.count()) == before
    assert set(Rating.objects.values_list("painting", flat=True)) == {painting.pk for painting in sample}


def test_they_leave_with_the_last_sample_painting(sample):
    real = Visitor.objects.create()
    for painting in sample:
        assert Visitor.objects.filter(simulated=True).exists()
        painting.status = "withdrawn"
        painting.save()
    assert list(Visitor.objects.all()) == [real]
    assert not Rating.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_real_import_replaces_the_sample_and_its_visitors(tmp_path):
    run_import(Import(from_command=True, location="sample", name="Sample", limit=3))
    assert Painting.objects.hung().count() == 3 and Rating.objects.filter(visitor__simulated=True).exists()
    (tmp_path / "real").mkdir()
    (tmp_path / "real" / "Harvest.png").write_bytes(image_bytes())
    run_import(Import(from_command=True, location=str(tmp_path / "real"), name="real"))
    assert Painting.objects.hung().get().title == "Harvest"
    assert not Visitor.objects.exists()
