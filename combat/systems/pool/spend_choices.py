"""The two or three ways to spend some successes that are offered in words."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from combat.campaign.emblems import usual_emblem
from combat.rules.pool import Tables, spending
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan
from combat.rules.pool.state import Claim, Fighter, State
from combat.rules.pool.words import Zone
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from combat.systems.pool.terms import TERMS

OFFERED = 3


class Name(NamedTuple):
    """What a spend is called, what it is good for, and the key of its emblem."""

    title: str
    about: str
    emblem: str


def offered(state: State, claim: Claim, usual: Plan, tables: Tables) -> dict[Plan, Name]:
    """Return the usual spend, and then the first others that are allowed and read differently."""
    fighter: Fighter = find(state, claim.fighter)
    found = {usual: name_of(usual, fighter)}
    for plan in _alternatives(claim.successes, shot=bool(fighter.loosed)):
        try:
            spending.require_legal(state, claim, plan, tables)
        except IllegalAction:
            continue
        name = name_of(plan, fighter)
        if len(found) < OFFERED and all(name.title != each.title for each in found.values()):
            found[plan] = name
    return found


def _alternatives(successes: int, *, shot: bool) -> Iterator[Plan]:
    extra = successes - 1
    if shot:
        yield from (
            Plan(hits=(Hit(location=extra, zone=zone),)) for zone in (Zone.HEAD, Zone.TRUNK)
        )
        return
    yield Plan(hits=(Hit(power=extra),))
    yield Plan(hits=(Hit(),) * successes)
    yield Plan(disarms=(Disarm(improvements=extra),))
    yield Plan(hits=(Hit(location=extra),))
    yield Plan((Domination(Manoeuvre.POSITION),), hits=(Hit(power=extra - 1),) * (extra > 0))


def name_of(plan: Plan, fighter: Fighter) -> Name:
    if plan.dominations:
        moves = capfirst(", ".join(dict.fromkeys(str(TERMS[e.move]) for e in plan.dominations)))
        if plan.hits:
            title = _("%(moves)s, and strike") % {"moves": moves}
            return Name(title, _("Get the better of them, then land a blow"), "shield")
        return Name(moves, _("No blow now, for a better one later"), "shield")
    if plan.disarms:
        return Name(_("Disarm them"), _("Try to leave them without a weapon"), "fist")
    if len(plan.hits) > 1:
        title = _("%(count)s quick blows") % {"count": len(plan.hits)}
        return Name(title, _("Lighter wounds, and more of them"), "swords")
    if not plan.hits:
        return Name(_("Hold back"), _("The successes go unused"), "shield")
    return _single_blow(plan.hits[0], fighter)


def _single_blow(hit: Hit, fighter: Fighter) -> Name:
    emblem = usual_emblem(fighter.sheet)
    if hit.location and hit.zone == Zone.HEAD:
        return Name(_("Aim high"), _("Likelier to find the head"), "skull")
    if hit.location and hit.zone == Zone.TRUNK:
        return Name(_("Aim for the body"), _("Likelier to find the trunk"), "armour")
    if hit.precision:
        return Name(_("One careful blow"), _("Goes for a weak spot"), emblem)
    if hit.power:
        return Name(_("One hard blow"), _("The deepest wound"), emblem)
    title = _("Let it fly") if fighter.loosed else _("One blow")
    return Name(title, _("It lands where it may"), emblem)
