"""The tables are named for the apps that first made them. An earlier release drops only such tables as it restores a
backup, so other names would keep a museum on PostgreSQL from going back.
"""

from visitors.models.hints import Pick, Wish
from visitors.models.networks import Network, NetworkMember, Throttle
from visitors.models.ratings import AnswerOrder, PastRating, Rating, Skip
from visitors.models.visitors import (
    EndedToken,
    FavouritesLink,
    Ticket,
    Visitor,
    VisitorQuerySet,
    VisitorToken,
    only_the_sample,
)
