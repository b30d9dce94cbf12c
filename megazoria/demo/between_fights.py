"""The demos' days, checks and plain dice, as after three game nights."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Character, User
from combat.checks import operations as checks
from combat.days import operations as days
from combat.rules.pool.plans import Trial as PoolTrial
from combat.rules.recovery import Regimen
from combat.rules.three_d6.checks import Trial
from combat.rules.three_d6.sheet import Characteristic
from megazoria.demo.builder import CampaignBuilder

NAMED_NPC = {"kind": Character.Kind.NPC, "reveal": Character.Reveal.FULL}


def play_3d6(builder: CampaignBuilder, player: User, party: Sequence[Character]) -> None:
    builder.character(
        "Tomé",
        [],
        health={"life_lost": 9, "stun_lost": 12},
        notes=_("The cook. A crate fell on him at the last port."),
        **NAMED_NPC,
    )
    climbing = Trial(Characteristic.STRENGTH, 24, _("Climbing"))
    noticing = Trial(Characteristic.INTUITION, 22)
    _play(builder, player, party, (_("Over the warehouse wall"), climbing), noticing)


def play_pool(builder: CampaignBuilder, player: User, party: Sequence[Character]) -> None:
    builder.character(
        "Tomé",
        [],
        health={"wounds": [{"zone": "lead_leg", "severity": "critical"}]},
        notes=_("The carter. A wheel went over his leg."),
        **NAMED_NPC,
    )
    crossing = _("Across the scree"), PoolTrial("agility", 5)
    _play(builder, player, party, crossing, PoolTrial("reflexes", 6))


def _play(
    builder: CampaignBuilder,
    player: User,
    party: Sequence[Character],
    feat: tuple[str, Any],
    noticing: Any,
) -> None:
    """Play some checks and days, leaving the player one check still to roll."""
    campaign = builder.campaign
    gm = Viewer(campaign, is_gm=True, user=builder.gm)
    days.let_pass(campaign, gm.name, days.Itinerary(2, Regimen.REST))
    days.let_pass(campaign, gm.name, days.Itinerary(5, Regimen.TRAVEL))
    for reason, trial, secret, waiting in (
        (*feat, False, 0),
        (_("Is someone following them?"), noticing, True, 0),
        (_("A noise in the night"), noticing, False, 1),
    ):
        check = checks.ask(gm, party, trial, reason, secret)
        checks.roll(gm, list(check.rolls.select_related("character").order_by("pk"))[waiting:])
    checks.roll_plain(gm, "d100", _("The weather"), secret=True)
    checks.roll_plain(Viewer(campaign, user=player), "2d6+1", _("Dice at the inn"))
