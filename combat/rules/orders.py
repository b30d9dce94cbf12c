"""Actions that refer to the campaign's data, which the rules can't read.

The caller looks the data up, and plays a `staging.Join` or a `staging.TakeIn` with it.
"""

from combat.rules.steps import Value


class Enlist(Value, frozen=True, tag="enlist"):
    """Add characters to the fight by `uid`. Each template is added `copies` times."""

    characters: tuple[str, ...]
    side: int
    copies: int = 1
    hidden: bool = False
    # If it is given, the player characters join this side instead.
    party_side: int | None = None


class Recruit(Value, frozen=True, tag="recruit"):
    """Copy ready characters into the campaign by key, and enlist them."""

    ready: tuple[str, ...]
    party_side: int
    copies: int = 1
    hidden: bool = False
    # With none, heroes join the party and foes the side against it.
    side: int | None = None


class CatchUp(Value, frozen=True, tag="catch_up"):
    """Update the fight with the edits made to the campaign's tables and sheets."""
