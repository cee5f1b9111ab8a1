"""The default predictor. `predictor.py` puts the other modules together.

Folding in multiplies small arrays with `dot`. The operator `@` makes it a tenth slower, which misses its target.
"""
