"""The exact odds of an exchange and of a spend, and the adviser. Tactics choose by them."""
