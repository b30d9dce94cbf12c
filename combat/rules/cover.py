"""How much of a target is hidden from a shot. Each system's tables say what that costs."""

import enum

from combat.rules.steps import Term


class Cover(enum.StrEnum):
    """The degrees of cover, from the least to the most."""

    NONE = "none"
    PARTIAL = "partial"
    GOOD = "good"
    NEARLY_TOTAL = "nearly_total"
    TOTAL = "total"

    @property
    def term(self) -> Term:
        return Term(f"cover.{self}")


COVERS = tuple(Cover)
