"""The mathematics of the museum, on NumPy arrays and without Django. docs/recommender.md describes the method.

Visitors and paintings are known by *position*: 0, 1, 2 and so on. `recommender.model` turns ids into positions.
`rated` and `values` are always one visitor's ratings: the paintings' positions, and what they gave from 1 to 5.
To *fit* is to learn from everyone's ratings, in a job. To *fold in* is to predict from that for one visitor.

Web processes import this package, so SciPy and scikit-learn are imported inside the functions that fit.
"""
