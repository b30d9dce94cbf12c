"""Preparing a fight: the list of encounters, ready foes and the forecast."""
