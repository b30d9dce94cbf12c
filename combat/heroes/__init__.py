"""Guided creation of a player character: a ready hero, a life path, or points to share out."""
