"""Preparing a fight: the list of encounters, the picker, creatures, the verdict and forecast."""
