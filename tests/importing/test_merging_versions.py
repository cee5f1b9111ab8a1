"""Whatever versions of a record a source gives in turn, the painting is as the last says, and undoing goes back."""

from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from museum.importing.fields import MAKER_PARTS
from museum.models import LabelField
from tests.support.catalogues import counts, exported
from tests.support.feeds import images, makers, undo_last

MAKERS = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Ann Ayre", "Ben Brook", "Cy Cole", "Di Dean"]),
        "qualifier": st.sampled_from(["", "after"]),
        "role": st.sampled_from(["", "sky", "frame"]),
    }
)
IMAGES = st.tuples(st.sampled_from("abcd"), st.sampled_from(["", "Recto", "Verso"]))
VERSIONS = st.fixed_dictionaries(
    {
        "makers": st.lists(MAKERS, max_size=4, unique_by=lambda maker: (maker["name"], maker["qualifier"])),
        "images": st.lists(IMAGES, min_size=1, max_size=4, unique_by=lambda image: image[0]),
        "labels": st.fixed_dictionaries({name: st.sampled_from(["", "Oak", "Gilt"]) for name in ("Frame", "Stand")}),
    }
)


@settings(
    max_examples=20,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(versions=st.lists(VERSIONS, min_size=2, max_size=4))
def test_the_last_version_holds_and_each_is_undone(feed, versions):
    def record():
        return [{name: cell for name, cell in row.items() if name != "enfilade_key"} for row in exported()]

    with transaction.atomic():
        history = []
        for version in versions:
            before = record()
            if counts(feed(feed.work(**version))) != (0, 0, 1):
                history.append(before)
            assert makers() == [" / ".join(filter(None, map(maker.get, MAKER_PARTS))) for maker in version["makers"]]
            assert [caption for _digest, caption in images()] == [caption for _name, caption in version["images"]]
            assert {name: record()[0].get(f"label: {name}", "") for name in version["labels"]} == version["labels"]
            assert counts(feed(feed.work(**version))) == (0, 0, 1)
        for before in reversed(history):
            undo_last()
            assert record() == before
        assert not LabelField.objects.exists()
        transaction.set_rollback(True)
