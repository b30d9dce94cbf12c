"""The rules of each game, in plain Python with no Django, no clock and no global randomness."""
