"""How much one network's ratings may count in a model that everyone shares."""

from dataclasses import replace

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.ratings import Ratings

# A network's allowance is this share of everyone else's ratings, or this many ratings if that is more.
LARGEST_SHARE, LEAST_ALLOWANCE = 0.01, 50
# The model puts one visitor's blanket praise down to generosity, and a crowd's down to the paintings.
# So each visitor uses up this much of the allowance, besides their ratings.
VISITOR_COST = 3


def weigh_networks(ratings: Ratings, networks: Ints) -> Ratings:
    """Weigh each rating. `networks` numbers each visitor's network; those with 0 have none and count in full.

    A network's ratings of one painting share the weight of one rating. They all shrink alike until

        paintings rated + VISITOR_COST * min(visitors, paintings rated)

    is within the network's allowance.
    """
    network = networks[ratings.visitor]
    networked = network > 0
    if not networked.any():
        return ratings
    network = network[networked]
    cells = network.astype(np.int64) * ratings.paintings + ratings.painting[networked]
    _, cell, sharers = np.unique(cells, return_inverse=True, return_counts=True)
    shares = 1 / sharers[cell]
    paintings = np.bincount(network, shares, networks.max() + 1).astype(np.float64)
    used = paintings + VISITOR_COST * np.minimum(np.bincount(networks), paintings)
    weight = np.ones(len(ratings), np.float32)
    weight[networked] = shares * _scales(paintings, used, int(np.count_nonzero(~networked)))[network]
    return replace(ratings, weight=weight, networked=networked)


def _scales(paintings: Floats, used: Floats, outside_networks: int) -> Floats:
    """What each network's ratings are multiplied by, to bring what it has `used` within its allowance.

    `outside_networks` counts the ratings that came from no network.
    """

    def others(each: Floats) -> Floats:
        return np.asarray(outside_networks + each.sum() - each)

    allowance = np.maximum(LEAST_ALLOWANCE, LARGEST_SHARE * others(paintings))
    scale = allowance / np.maximum(used, allowance)
    # Where most visitors rate a lot, shrinking them all would only give the few who rate little the most weight.
    usual = (others(paintings * scale**2) + 1) / (others(paintings * scale) + 1)
    return np.asarray(np.minimum(scale / usual, 1))
