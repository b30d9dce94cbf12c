"""How Megazoria's tables are presented, in the reference and in the GM's admin."""

from django.utils.translation import gettext_lazy as _

from combat.campaign import between_fights, something_else, tactics
from combat.campaign.systems import TableSpec
from combat.inventory import reference
from combat.rules.steps import Origin

TABLES = {
    "characteristics": TableSpec(
        _("Characteristics"),
        Origin.COMPANION,
        _(
            "Add others for creatures. Strength, endurance and reflexes can be renamed but not "
            "removed."
        ),
        {"key": _("key"), "name": _("name")},
        used_by=lambda stats, key: bool(stats.get("characteristics", {}).get(key)),
    ),
    "skills": TableSpec(
        _("Skills"),
        Origin.HOUSE,
        _("A speciality is a way of fighting. Any other skill but Fight is for general checks."),
        {
            "key": _("key"),
            "name": _("name"),
            "speciality": _("combat speciality"),
            "unarmed": _("suits bare hands"),
        },
        used_by=lambda stats, key: bool(stats.get("skills", {}).get(key)),
    ),
    "exchange": TableSpec(
        _("Exchanges"),
        Origin.HOUSE,
        labels={
            "starting_distance": _("starting distance"),
            "advantage_dice": _("dice for having the advantage"),
            "dice_per_extra_foe": _("dice lost for each extra foe"),
            "initiative_difficulty": _("difficulty of the initiative roll"),
            "endurance_after_round": _("suggest endurance after round"),
        },
    ),
    "unarmed": TableSpec(
        _("Bare hands"),
        Origin.HOUSE,
        labels={
            "nearest": _("nearest distance"),
            "farthest": _("farthest distance"),
            "kind": _("kind of blow"),
            "potency": _("potency"),
        },
    ),
    "locations": TableSpec(
        _("Locations"),
        Origin.COMPANION,
        _("In the stock table, 7 to 12 come from the companion chapter; the rest is a house rule."),
        {"up_to": _("two dice, up to"), "zone": _("zone")},
    ),
    "zones": TableSpec(
        _("Zones"),
        Origin.HOUSE,
        _("On a limb, a mortal wound counts as critical."),
        {"modifier": _("modifier"), "limb": _("limb"), "critical": _("when critical")},
    ),
    "bodies": TableSpec(
        _("Bodies"),
        Origin.HOUSE,
        _("Name a body here, then give it zones. Until it has some, it is struck as a human is."),
        {"key": _("key"), "name": _("name")},
        used_by=lambda stats, key: stats.get("body") == key,
    ),
    "body_zones": TableSpec(
        _("Zones of other bodies"),
        Origin.HOUSE,
        _("A zone takes the rolls above the one before it. Each body needs one up to 12."),
        {
            "key": _("key"),
            "name": _("zone"),
            "highest": _("two dice, up to"),
            "modifier": _("modifier"),
            "limb": _("limb"),
            "critical": _("when critical"),
        },
        references={"body": "bodies"},
    ),
    "ranges": TableSpec(
        _("Range bands"),
        Origin.HOUSE,
        labels={
            "general": _("threshold with Shoot or Throw"),
            "speciality": _("threshold with a speciality"),
            "potency_lost": _("potency lost"),
        },
    ),
    "shots": TableSpec(
        _("Shots"),
        Origin.HOUSE,
        labels={
            "mounted": _("added to the threshold when mounted"),
            "target_in_melee": _("added if the target is in melee"),
            "evasion": _("threshold to evade"),
            "partial": _("dice for partial cover"),
            "good": _("dice for good cover"),
            "nearly_total": _("dice for nearly total cover"),
            "starting_metres": _("metres from a shooter, until others are typed"),
            "count_ammunition": _("count arrows and stones"),
        },
    ),
    "conditions": TableSpec(
        _("Conditions"),
        Origin.HOUSE,
        _("With no rounds, a condition stays until it is ended."),
        {
            "dice": _("dice"),
            "threshold": _("threshold"),
            "holds_back": _("holds back"),
            "from_below": _("strikes from below"),
            "cannot_move": _("can't move"),
            "cannot_go_all_in": _("can't go all in"),
            "fatigue": _("fatigue each round"),
            "blow": _("potency of a blow each round"),
        },
    ),
    "experience": reference.table(skill=_("A general skill"), speciality=_("A speciality")),
    "tactics": tactics.table(
        wounds_divisor=_("Badly wounded at the points that put one out divided by"),
        likely=_("Deadly tries to end it at once with this chance, in percent"),
        die_worth=_("Percentage of its risk that Deadly reckons a die takes away"),
    ),
    "recovery": between_fights.recovery_table(
        mortal=_("Days of rest from mortal to critical"),
        critical=_("Days of rest from critical to serious"),
        serious=_("Days of rest from serious to light"),
        light=_("Days of rest until a light wound is gone"),
        care=_("Times that a day counts with care"),
    ),
    "designs": TableSpec(
        _("Armour designs"),
        Origin.COMPANION,
        _("The roll that bypasses the armour. Where there is none, it always protects."),
    ),
    "wounds": TableSpec(
        _("Wounds"), Origin.HOUSE, labels={"starts_at": _("from a total of"), "points": _("points")}
    ),
    "harm": TableSpec(
        _("Harm"),
        Origin.HOUSE,
        labels={
            "strength_divisor": _("potency adds strength divided by"),
            "points_per_die": _("wound points that cost a die"),
            "out_per_endurance": _("out at endurance times"),
            "out_plus": _("plus this many points"),
        },
    ),
    "fatigue": TableSpec(
        _("Fatigue"),
        Origin.HOUSE,
        labels={
            "per_round": _("for each round fought"),
            "die_per_endurance": _("a die is lost every endurance times"),
            "spent_per_endurance": _("spent at endurance times"),
            "tiring": _("for tiring the foe"),
        },
    ),
    "surprise": something_else.surprise_table(threshold=_("Threshold of someone surprised")),
    "deeds": something_else.deeds_table(
        help=_("Dice added by each helper"),
        too_big=_("Too big to wrestle at this size"),
        first_aid=_("Difficulty of first aid"),
        first_aid_successes=_("Successes that first aid needs"),
    ),
}
