import pytest

from recommender.model.fitting import publish_model
from tests.support.collection import add_painting
from tests.support.museums import set_recommender
from tests.support.visitors import ApiVisitor


def answer(visitor, rating=4):
    asked = visitor.get("/training")["painting"]["id"]
    visitor.rate(asked, rating, corridor="training")
    return asked


def progress(visitor):
    state = visitor.get("/training")
    return state["answered"], state["total"], state["painting"] and state["painting"]["id"]


@pytest.mark.parametrize("selector", ["informed", "variance", "entropy", "random"])
@pytest.mark.parametrize("decorrelate", [False, True])
def test_a_batch_asks_eight_different_paintings_in_a_museum_without_ratings(two_schools, selector, decorrelate):
    set_recommender(selector=selector, decorrelate=decorrelate)
    visitor = ApiVisitor()
    assert len({answer(visitor) for _ in range(8)}) == 8
    assert progress(visitor) == (8, 8, None)


def test_variance_asks_first_about_the_painting_that_divides_visitors(two_schools):
    agreed, divisive = two_schools[0][:2]
    for rating in (1, 5, 1, 5):
        ApiVisitor({agreed: 4, divisive: rating})
    set_recommender(selector="variance", training_length=3)
    assert progress(ApiVisitor()) == (0, 3, divisive.pk)


def test_a_skip_does_not_count_and_is_not_asked_again(two_schools):
    visitor = ApiVisitor()
    skipped = progress(visitor)[2]
    assert visitor.send("post", "/training/skip", {"painting": skipped}).json()["answered"] == 0
    assert skipped not in {answer(visitor) for _ in range(8)}


def test_undo_takes_back_skips_and_ratings_in_turn(two_schools):
    visitor = ApiVisitor()
    answer(visitor)
    before_rating = progress(visitor)
    answer(visitor)
    before_skip = progress(visitor)
    visitor.send("post", "/training/skip", {"painting": before_skip[2]})
    visitor.send("post", "/training/undo")
    assert progress(visitor) == before_skip
    visitor.send("post", "/training/undo")
    assert progress(visitor) == before_rating


def test_an_abandoned_training_resumes_on_the_same_painting_after_a_refit(two_schools):
    set_recommender(selector="variance")
    visitor = ApiVisitor()
    answer(visitor)
    left_at = progress(visitor)
    for rating in (1, 5, 1):
        ApiVisitor({painting: rating for painting in two_schools[1] if painting.pk != left_at[2]})
    publish_model()
    assert progress(visitor) == left_at


def test_training_can_be_continued(two_schools):
    set_recommender(training_length=2)
    visitor = ApiVisitor()
    first = {answer(visitor), answer(visitor)}
    assert visitor.send("post", "/training/continue").json()["answered"] == 0
    assert not first & {answer(visitor), answer(visitor)}
    assert progress(visitor) == (2, 2, None)


def test_a_batch_is_no_longer_than_the_collection(db):
    for _ in range(3):
        add_painting()
    visitor = ApiVisitor()
    assert progress(visitor)[:2] == (0, 3)
    for _ in range(3):
        answer(visitor)
    assert progress(visitor) == (3, 3, None)
