"""Inviting people to a campaign, and who plays whom."""
