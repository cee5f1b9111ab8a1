"""The portrait's sentences. Each names ratings, picks and wishes as what they are."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from corridors.kinds import Corridor
from corridors.reasons.wording import worded_as
from corridors.traits import Trait
from corridors.wishes import wording as wishes
from recommender.engine.arrays import Mask
from recommender.engine.likings import FEWEST, Answers
from visitors.hints import Thing
from visitors.models import Rating


def love(trait: Trait, earlier: int) -> str:
    """`earlier` is how many loves the portrait has named already."""
    if not isinstance(trait, Corridor):
        sentences = _("You love %(things)s."), _("You also have an eye for %(things)s."), _("You enjoy %(things)s too.")
        return sentences[earlier % len(sentences)] % {"things": trait.loved}
    by_kind = {
        "artist": _("You love the work of %(name)s."),
        "style": _("%(name)s is a style that speaks to you."),
        "subject": _("“%(name)s” is a subject that wins you over."),
        "genre": _("“%(name)s” is a genre that draws you in."),
        "period": _("You feel at home in the years %(years)s."),
        "colour": _("You warm to the colours of the %(name)s corridor."),
    }
    other = _("This is your kind of painting: %(name)s.")
    return by_kind.get(worded_as(trait), other) % {"name": trait.name, "years": trait.note}


def avoidance(trait: Trait) -> str:
    if not isinstance(trait, Corridor):
        return _("You would rather walk past %(things)s.") % {"things": trait.loved}
    by_kind = {
        "artist": _("The work of %(name)s leaves you cold."),
        "style": _("%(name)s is not your style."),
        "subject": _("“%(name)s” is a subject that does little for you."),
        "genre": _("“%(name)s” is a genre that you would rather walk past."),
        "period": _("You are less at home in the years %(years)s."),
        "colour": _("The colours of the %(name)s corridor leave you cold."),
    }
    other = _("This is not your kind of painting: %(name)s.")
    return by_kind.get(worded_as(trait), other) % {"name": trait.name, "years": trait.note}


def evidence(answers: Answers, members: Mask, words: dict[int, str], *, loved: bool) -> list[str]:
    """The counts that a liking rests on, among the trait's `members` and among the rest. `words` are the scale's."""
    rated = answers.ratings > 0

    def gap(marked: Mask, among: Mask) -> float:
        inside, outside = marked[among & members], marked[among & ~members]
        return float(inside.mean() - outside.mean()) if len(inside) > 1 and len(outside) else 0

    def counted(sentence: str, marked: Mask, among: Mask, **ratings: str) -> list[str]:
        inside, outside = marked[among & members], marked[among & ~members]
        counts = {"count": inside.sum(), "total": len(inside), "others": _others(int(outside.sum()), len(outside))}
        return [sentence % (counts | ratings)] if gap(marked, among) > 0 else []

    sentence = _("You rated %(count)d of %(total)d like these %(rating)s or %(other_rating)s, and %(others)s.")
    if not loved:
        low = {"rating": words[Rating.Value.BAD], "other_rating": words[Rating.Value.TERRIBLE]}
        return counted(sentence, answers.disliked, rated, **low)
    marked, high = answers.liked, {"rating": words[Rating.Value.GOOD], "other_rating": words[Rating.Value.EXCELLENT]}
    # With a generous rater, only the top of the scale tells.
    if gap(excellent := answers.ratings == Rating.Value.EXCELLENT, rated) > gap(marked, rated):
        marked, high = excellent, {"rating": words[Rating.Value.EXCELLENT]}
        sentence = _("You rated %(count)d of %(total)d like these %(rating)s, and %(others)s.")
    picks = _("You picked %(count)d of %(total)d like these, and %(others)s.")
    return counted(sentence, marked, rated, **high) + counted(picks, answers.picked, ~rated)


def _others(count: int, total: int) -> str:
    if count:
        return _("%(count)d of the other %(total)d") % {"count": count, "total": total}
    return ngettext("not the other one", "none of the other %(total)d", total) % {"total": total}


def wish(things: list[Thing], *, shown: bool) -> tuple[str, list[str]]:
    """A sentence, and remarks on what the museum makes of it. The things are all avoided, or none is."""
    if things[0].avoided:
        sentence, remark = wishes.avoided(things), _("Such paintings hang further back.")
    else:
        sentence = wishes.wished(things)
        remark = _("These are waiting for you.") if shown else _("What comes closest hangs nearer the front.")
    unanswered = [thing for thing in things if not thing.is_answered]
    remarks = [remark] if len(unanswered) < len(things) else []
    return sentence, [*remarks, wishes.unanswered(unanswered)] if unanswered else remarks


def excuse(answers: Answers, *, wished: bool) -> str:
    """Why no love is named."""
    liked = answers.liked
    if not liked.any():
        if wished and not answers.ratings.any():
            return _("So far it has only your word to go on. Each painting that you like will add to it.")
        if len(liked):
            return _("Nothing has won you over yet. That is worth knowing too, and there is plenty left to try.")
        return _("The canvas is blank. Say what you think of a few paintings, and it will begin to fill.")
    if liked.sum() < FEWEST:
        return _("A first stroke or two. It is too soon to say what you love, but here is where it starts.")
    if liked.all():
        return _("You have liked everything so far. A few that leave you cold would show what sets these apart.")
    return _("No one subject, painter or style explains what you like, at least not yet. These caught your eye.")
