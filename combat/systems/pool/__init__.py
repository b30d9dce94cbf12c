"""Megazoria on the web."""
