"""The default predictor. `predictor.py` puts the other modules together."""
