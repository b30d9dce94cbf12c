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


class QuickFoe(Value, frozen=True):
    """A template to make from a few choices. `weapon` is an item's key, or empty."""

    name: str
    body: str
    level: int
    weapon: str


class Recruit(Value, frozen=True, tag="recruit"):
    """Copy ready characters into the campaign by key, or make a quick foe, and enlist them."""

    ready: tuple[str, ...]
    quick: QuickFoe | None
    party_side: int
    copies: int = 1
    hidden: bool = False


class CatchUp(Value, frozen=True, tag="catch_up"):
    """Update the fight with the edits made to the campaign's tables and sheets."""
