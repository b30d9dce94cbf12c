"""Actions that need the campaign's sheets before they can be staged."""

from combat.rules.steps import Value


class Enlist(Value, frozen=True, tag="enlist"):
    """Bring characters in, by `uid`, with `copies` of each that is a template."""

    characters: tuple[str, ...]
    side: int
    copies: int = 1
    hidden: bool = False


class CatchUp(Value, frozen=True, tag="catch_up"):
    """Take in the edits made to tables and sheets since they entered the fight."""
