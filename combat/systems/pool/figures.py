"""The outlines of the wound figures, by zone."""

from collections.abc import Sequence

from combat.rules.pool.words import Zone

# Seen from the front, in a box of 60 by 120.
_HUMAN: dict[str, str] = {
    Zone.HEAD: "M30 2c5.5 0 8 4 8 9s-3.5 9-8 9-8-4-8-9 2.5-9 8-9z",
    Zone.NECK: "M26 22h8l1.5 4h-11z",
    Zone.TRUNK: "M20 28h20q3 0 3 3l-3 20H20l-3-20q0-3 3-3z",
    Zone.WEAPON_ARM: "M14.5 29l2 12-3 10-4 17q-1 3-4 2t-2-4l3-17 3-15q1-4 5-5z",
    Zone.OFF_ARM: "M45.5 29l-2 12 3 10 4 17q1 3 4 2t2-4l-3-17-3-15q-1-4-5-5z",
    Zone.BELLY: "M20 53h20l2 12-12 4-12-4z",
    Zone.LEAD_LEG: "M18 67.5l11 3.5-2 21-2 22q0 4-4 4h-7q0-3 4-6l-1-20z",
    Zone.REAR_LEG: "M42 67.5 31 71l2 21 2 22q0 4 4 4h7q0-3-4-6l1-20z",
}
# The rest are seen from above, head first, so that they fit the same box.
_FOUR_LEGGED = {
    "four_legged.head": "M30 2q3 0 4 7l3 5 4-2-2 8q-2 4-9 4t-9-4l-2-8 4 2 3-5q1-7 4-7z",
    "four_legged.neck": "M24 25.5h12l3 8H21z",
    "four_legged.forelegs": "M19 36v11L7 41 4 24q3-4 6 0l2 10zM41 36v11l12-6 3-17q-3-4-6 0l-2 10z",
    "four_legged.flank": "M20.5 35h19q4 14 1 29h-21q-3-15 1-29z",
    "four_legged.belly": "M20 65.5h20q-2 8 0 16 0 8-8 10 4 14-3 27-2-14-1-27-8-2-8-10 2-8 0-16z",
    "four_legged.hind_legs": ("M19 73v13l-6 2 1 16q-3 4-6 0L5 82zM41 73v13l6 2-1 16q3 4 6 0l3-22z"),
}
_SERPENT = {
    "serpent.head": "M30 2q5 0 9 11 0 6-5 8h-8q-5-2-5-8 4-11 9-11z",
    "serpent.neck": "M25.5 22.5h9q0 6 5 9l-7 7q-7-6-7-16z",
    "serpent.coils": (
        "M41 32.5C60 44 54 60 32 64c-16 3-16 9 0 12q11 2 15 7l-9 7q-3-2-9-3C-3 81-2 58 30 53"
        "c14-3 12-8 4-13.5z"
    ),
    "serpent.tail": "M48 84.5c7 15-9 20-20 23q-9 3-16 11 2-12 14-17c10-4 15-6 13-10z",
}
_WINGED = {
    "winged.head": "M30 8l3 8q4 2 4 7t-7 6q-7-1-7-6t4-7z",
    "winged.neck": "M26 30.5h8l1.5 9h-11z",
    "winged.trunk": "M24 41h12q4 20-2 39l3 28-7 8-7-8 3-28q-6-19-2-39z",
    "winged.wings": (
        "M22.5 42 9 22Q0 48 2 80l6-10 4 7 4-10 6 1q-2-13 .5-26z"
        "M37.5 42 51 22q9 26 7 58l-6-10-4 7-4-10-6 1q2-13-.5-26z"
    ),
    "winged.legs": "M23.5 74l1 8-5 8 1 8-4-4-5 2 3-8zM36.5 74l-1 8 5 8-1 8 4-4 5 2-3-8z",
}


def outlines(zones: Sequence[str]) -> dict[str, str]:
    """Return a body's own figure. If the GM made it or changed its zones, stack a bar for each."""
    for figure in (_HUMAN, _FOUR_LEGGED, _SERPENT, _WINGED):
        if figure.keys() == set(zones):
            return {zone: figure[zone] for zone in zones}
    height = 116 // len(zones)
    return {zone: f"M10 {3 + n * height}h40v{height - 3}H10z" for n, zone in enumerate(zones)}
