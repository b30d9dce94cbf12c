"""The plan of a fight in metres: its drawing, its places, and moving on it."""
