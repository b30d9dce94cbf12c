"""Keeping from the players what was done while preparing to fighters whom they never saw."""

import dataclasses
from typing import Any

from combat.encounters import storage
from combat.encounters.fight import Fight
from combat.encounters.visibility import Secrecy, secrecy_among
from combat.models import Entry
from combat.rules.scene import Scene


def conceal(fight: Fight, begun: Scene[Any]) -> Fight:
    """Make secret the entries about fighters who have since been hidden or removed.

    They would leave gaps in the players' numbers. Call it just before appending the entry that
    begins the fight, and append that to the fight that it returns.
    """
    counted = fight.encounter.entries.filter(seq__lte=fight.seq).defer("scene", "action", "entered")
    found: dict[int | None, Secrecy] = {}
    entries = list(counted.order_by("seq"))
    for entry in entries[1:]:
        events = storage.read_events(entry.events, entry.format, fight.system)
        if entry.kind != Entry.Kind.PLAY:
            found[entry.seq] = found.get(entry.subject, Secrecy())
        elif any(event.headline.key == "begun" for event in events):
            # It began once before, so players have seen the numbers up to here.
            found.clear()
        elif not entry.secret:
            found[entry.seq] = secrecy_among(begun.roles, fight.system, events)
    secrets = 0
    for entry in entries:
        if found.get(entry.seq, Secrecy()).secret:
            entry.secret, entry.shown_to = found[entry.seq]
        secrets += entry.secret
        if entry.secrets != secrets:
            entry.secrets = secrets
            entry.save(update_fields=["secret", "secrets", "shown_to"])
    return fight if secrets == fight.head.secrets else dataclasses.replace(fight, head=entries[-1])
