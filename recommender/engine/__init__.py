"""The mathematics of the museum: arrays in, arrays out, everything by position."""
