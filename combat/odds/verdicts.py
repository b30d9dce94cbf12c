"""How hard a fight is, by how often the party wins it."""

from enum import StrEnum


class Verdict(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    DANGEROUS = "dangerous"
    DESPERATE = "desperate"
    HOPELESS = "hopeless"


# The party's chance at which each verdict begins, and at which the next easier one does.
BANDS = {
    Verdict.EASY: (0.95, float("inf")),
    Verdict.FAIR: (0.8, 0.95),
    Verdict.DANGEROUS: (0.55, 0.8),
    Verdict.DESPERATE: (0.25, 0.55),
    Verdict.HOPELESS: (float("-inf"), 0.25),
}


def verdict_on(chance: float) -> Verdict:
    return next(verdict for verdict, (low, _) in BANDS.items() if chance >= low)
