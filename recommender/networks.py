"""The networks that visitors come from."""

from recommender.limits import NEW_VISITORS, network_of
from recommender.models import Visitor
from recommender.visitors import admit


def admit_from(address: str, token: str, model_version: str) -> Visitor:
    NEW_VISITORS.spend(network_of(address))
    return admit(token, model_version)
