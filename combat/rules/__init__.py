"""The games themselves: plain Python, with no Django, no clock and no global randomness."""
