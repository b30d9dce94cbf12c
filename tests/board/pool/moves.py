"""Shorthand for Megazoria fights played through the pages."""

import json
import re
from html import unescape

from django.utils.html import strip_tags

from tests.board.moves import on

SERPENT = {"skills": {"natural": 3}, "body": "serpent", "hide": 1, "size": 1, "attacks": 2}


def swordsman(table, name, gear=(), spare=(), sword=3, **fields):
    stats = {"skills": {"fight": 3, "sword": sword}}
    return table.character(name, ["sword", *gear], spare, stats=stats, **fields)


def text(html):
    spaced = re.sub(r"<(/?(legend|fieldset|p|div|li|td|h2|summary)\b)", r" <\1", html)
    return " ".join(unescape(strip_tags(spaced)).split())


def declare(seat, name, target, user=None, **data):
    usual = {"style": "sword:sword", "characteristic": "strength", "readiness": "ready"}
    return on(seat, name, "declare", user, target=seat[target].id, **(usual | data))


def roll(seat, *typed):
    """Roll everyone, with what is typed for each fighter in order."""
    ids = [fighter.id for fighter in seat.scene.state.fighters]
    fields = {f"dice-pool-{id}": each for id, each in zip(ids, typed, strict=True)}
    return seat.post("act/roll-all", **fields)


def dice(seat, name, roll, faces):
    """A field of real dice. `roll` has {} where that fighter's id goes."""
    return {f"dice-{roll.format(seat[name].id)}": faces}


def spend(seat, name, user=None, more=None, **plan):
    return on(seat, name, "spend", user, plan=json.dumps(plan), **(more or {}))


def wounds(health):
    return [f"{wound.severity} {wound.zone}" for wound in health.wounds]
