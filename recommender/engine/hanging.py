from recommender.engine.arrays import Floats
from recommender.engine.lobby import popular_weights as popular_weights
from recommender.engine.taste import Predictor, Taste


def hanging_keys(predictor: Predictor, taste: Taste, seed: int) -> Floats:
    return taste.sort_keys(seed)
