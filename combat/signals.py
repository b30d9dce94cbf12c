"""What the core tells the features. Each signal is sent inside the transaction."""

from django.dispatch import Signal

# A fight begins, closes or reopens. Sent with the `fight` as it still is, the `actor` and the new
# `phase`. A receiver stops the change by raising `IllegalAction`.
phase_changing = Signal()

# A ready character has been copied into a campaign. Sent with `character` and
# `actor`. A receiver stops it by raising `ValidationError`.
character_recruited = Signal()
