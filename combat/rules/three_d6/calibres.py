"""Find the row of the firearms table for a real calibre, written as people write it."""

import re

HANDGUN, SHOTGUN = "handgun", "shotgun"
MM_PER_INCH = 25.4

_GAUGE = r"(?:gauge|gage|ga|g|bore)\b"
_CALIBRE = re.compile(
    r"(?:cal(?:ibre|iber)?\b\.? ?)?"
    r"(?P<whole>[0-9]{0,3})(?:[.,'’](?P<decimals>[0-9]{1,3}))?(?![0-9.,])"
    # A case length, as in 7.62x39, and then a unit or a cartridge's name.
    r"(?: ?[x×/] ?[0-9]{1,3}r?)?[ -]?"
    rf"(?:(?P<mm>mm\b)|(?P<gauge>{_GAUGE}))?(?:[ .-]*[a-z0-9&][a-z0-9& .-]*|\.)?"
)
_ROW = re.compile(r"\.[1-9]x|[1-9]x?,x")


def row_for(family: str, calibre: str) -> str | None:
    """Return the row for a calibre in a family of firearms, whether or not the table lists it.

    Handguns go by tenths of an inch, shotguns by tens of gauge and long guns by millimetres. Return
    None if the text isn't a calibre of that family.
    """
    text = " ".join(calibre.casefold().split())
    if _ROW.fullmatch(text):
        return text
    found = _CALIBRE.fullmatch(text) if len(text) <= 40 else None
    if not found or not (found["whole"] or found["decimals"]):
        return None
    whole, decimals = int(found["whole"] or 0), found["decimals"] or ""
    if family == SHOTGUN:
        # The table itself writes 12 gauge as .12, but a .410 is a bore in inches.
        gauge = int(decimals) if not whole and len(decimals) == 2 else 0 if decimals else whole
        return f".{gauge // 10}x" if 10 <= gauge < 100 and not found["mm"] else None
    if found["gauge"]:
        return None
    size = float(f"{whole}.{decimals}")
    if found["mm"] or (whole and (decimals or whole < _first_in_inches(family))):
        inches, mm = size / MM_PER_INCH, size
    else:
        # "38" and "308" are said without their point.
        inches = float(f"0.{whole}") if whole else size
        mm = inches * MM_PER_INCH
    if family == HANDGUN:
        return f".{int(inches * 10)}x" if inches < 1 else None
    return f"{int(mm)},x" if mm < 10 else f"{int(mm) // 10}x,x"


def _first_in_inches(family: str) -> int:
    """Return the lowest bare number that means inches. Below it, as in a 9 pistol, it is mm."""
    return 17 if family == HANDGUN else 40
