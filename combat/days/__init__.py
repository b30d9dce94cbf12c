"""Letting a campaign's days pass."""
