"""Exact odds and forecasts: plain Python and NumPy, with every number taken from the rules."""
