"""Checks and plain dice outside a fight, and calling players to them."""
