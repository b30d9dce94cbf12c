"""Asking for checks outside a fight, rolling them, and rolling plain dice.

Read a `CheckRoll` inside `Campaign.changing` before passing it to a function here.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from characters.access import Viewer
from characters.journal import showing
from characters.models import Campaign, Character
from characters.models.formats import FORMAT
from characters.signals import campaign_changed
from combat import operations
from combat.campaign.systems import SYSTEMS
from combat.checks.queries import awaited_rolls
from combat.encounters.characters import current_sheets
from combat.encounters.formats import StoredKind, upgraded
from combat.models import CheckRoll, GroupCheck, PlainRoll
from combat.models.checks import KEPT, MAX_WAITING
from combat.rules.plain_dice import Formula
from combat.rules.steps import IllegalAction


def trial_of(check: GroupCheck, system: str) -> Any:
    stored = upgraded(check.trial, StoredKind.TRIAL, check.format, system)
    return msgspec.convert(stored, SYSTEMS[system].trials.kind)


def ask(
    gm: Viewer, characters: Sequence[Character], trial: Any, reason: str = "", secret: bool = False
) -> GroupCheck:
    """Ask these characters for a check. Raises `IllegalAction` if one of them can't try it."""
    campaign = gm.campaign
    with campaign.changing():
        _require_room(gm)
        for current in current_sheets(gm, characters):
            SYSTEMS[campaign.system].trials.prospect(current.fighter, trial, current.tables)
        check = campaign.checks.create(
            actor=gm.name, reason=reason, secret=secret, trial=msgspec.to_builtins(trial)
        )
        # NPCs last, so that none lies between the ids that players get.
        in_order = sorted(characters, key=lambda each: each.kind != Character.Kind.PLAYER)
        CheckRoll.objects.bulk_create(CheckRoll(group=check, character=each) for each in in_order)
        of_players = CheckRoll.objects.filter(
            group=OuterRef("pk"), character__kind=Character.Kind.PLAYER
        )
        _drop_oldest(campaign.checks.all(), Q(Exists(of_players), secret=False))
        if not secret and any(each.kind == Character.Kind.PLAYER for each in characters):
            # A handout would cover the call to roll.
            showing.stop(campaign)
        return check


def roll(viewer: Viewer, rolls: Sequence[CheckRoll], typed: str = "") -> None:
    """Roll for each character as they are now, in their running fight if they have one."""
    system = SYSTEMS[viewer.campaign.system]
    sheets_now = current_sheets(viewer, [each.character for each in rolls])
    for each, current in zip(rolls, sheets_now, strict=True):
        trial = trial_of(each.group, system.key)
        event = system.trials.roll(current.fighter, trial, current.tables, typed, operations.chance)
        each.actor, each.format, each.events = viewer.name, FORMAT, msgspec.to_builtins([event])
        each.save()


def take_back(gm: Viewer, roll: CheckRoll) -> None:
    """Forget a roll, so that the check waits for it again."""
    _require_room(gm, but=roll.group_id)
    roll.actor, roll.events = "", None
    roll.taken_back += 1
    roll.save()


def stop_waiting(check: GroupCheck) -> None:
    """Leave out whoever hasn't rolled. If that is everyone, the check goes too."""
    check.rolls.filter(events__isnull=True).delete()
    if not check.rolls.exists():
        check.delete()


def roll_plain(viewer: Viewer, formula: str, reason: str = "", secret: bool = False) -> PlainRoll:
    faces = Formula.parse(formula).roll(operations.chance)
    rolled = viewer.campaign.plain_rolls.create(
        actor=viewer.name, reason=reason, secret=secret, formula=formula, faces=faces
    )
    _drop_oldest(viewer.campaign.plain_rolls.all(), Q(secret=False))
    campaign_changed.send(PlainRoll, campaign_id=viewer.campaign.pk)
    return rolled


def take_back_plain(campaign: Campaign, roll: PlainRoll) -> None:
    """Mark a plain roll as taken back. It stays in the list, struck through."""
    roll.taken_back = True
    roll.save()
    campaign_changed.send(PlainRoll, campaign_id=campaign.pk)


def _require_room(gm: Viewer, but: int | None = None) -> None:
    if len({each.group_id for each in awaited_rolls(gm)} - {but}) >= MAX_WAITING:
        raise IllegalAction("checks.crowded", limit=MAX_WAITING)


def _drop_oldest(rows: QuerySet[Any], public: Q) -> None:
    """Delete the rows past the limit.

    The secret ones are counted apart, so that they never push out one that players see.
    """
    for alike in rows.filter(public), rows.exclude(public):
        for newest_to_go in alike.order_by("-pk").values_list("pk", flat=True)[KEPT : KEPT + 1]:
            alike.filter(pk__lte=newest_to_go).delete()
