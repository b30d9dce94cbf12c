"""The 3d6 rules in our own words, as a campaign's tables and options have them."""

from django.utils.translation import gettext_lazy as _

from combat.campaign import field_rules
from combat.campaign.systems import TableSpec, Topic
from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules.steps import Origin
from combat.rules.three_d6.tables import Tables

TEXT, RULING, HOUSE = Origin.TEXT, Origin.RULING, Origin.HOUSE

TABLES = {
    "ranges": TableSpec(_("Ranges"), TEXT, labels={"up_to": _("Up to (m)"), "value": _("Base")}),
    "ranged_defence": TableSpec(
        _("VDD by intuition"), TEXT, labels={"up_to": _("Intuition, up to"), "value": _("VDD")}
    ),
    "margin_life": TableSpec(
        _("Life damage by margin"), TEXT, labels={"up_to": _("Margin, up to"), "value": _("Life")}
    ),
    "margin_stun": TableSpec(
        _("Stun damage by margin"), TEXT, labels={"up_to": _("Margin, up to"), "value": _("Stun")}
    ),
    "physique": TableSpec(
        _("Difference in physique"),
        TEXT,
        _("Added if the attacker's physique is higher, subtracted if it is lower."),
        {"up_to": _("Difference, up to"), "value": _("Life and stun")},
    ),
    "sizes": TableSpec(_("Weapon sizes"), TEXT, _("The unarmed row is a house rule.")),
    "multipliers": TableSpec(_("Multipliers by kind of attack"), TEXT),
    "encumbrance": TableSpec(
        _("Encumbrance"),
        TEXT,
        labels={"up_to": _("Physical + energy, up to"), "value": _("Encumbrance")},
    ),
    "options": TableSpec(
        _("Options"),
        HOUSE,
        labels={
            "round_down": _("Round down instead of rounding halves up"),
            "encumbrance_in_combat": _("Subtract encumbrance from VAC, VDC and VAD"),
            "social_from_ordinary": _("Social encumbrance is half the ordinary one"),
        },
    ),
}

FIELD = field_rules.topic()


def topics(tables: Tables) -> list[Topic]:
    return [_sheet(tables), ATTACKS, DAMAGE, SOAK, _encumbrance(tables), TURNS, FIELD, OPTIONS]


def _sheet(tables: Tables) -> Topic:
    rounding = (
        (HOUSE, _("In this campaign VAC, VAD and multiplied damage round down."))
        if tables.options.round_down
        else (
            RULING,
            _(
                "Halves round up, in VAC, VAD and multiplied damage. The text's own example only "
                "comes out that way."
            ),
        )
    )
    rules = [
        (
            TEXT,
            _(
                "A character has physique, strength, agility, endurance and intuition, and a "
                "natural defence against each type of damage."
            ),
        ),
        (
            HOUSE,
            _(
                "Life, stun and natural defences are written on the sheet. An ordinary person has "
                "10 in each characteristic, 10 life, 20 stun and defences of 2/2/0."
            ),
        ),
        (TEXT, _("VAC, for melee attacks, is the average of strength and agility.")),
        (TEXT, _("VDC, for melee defence, is agility.")),
        (TEXT, _("VAD, for ranged attacks, is the average of agility and intuition.")),
        (TEXT, _("VDD, for ranged defence, is looked up from intuition.")),
        rounding,
    ]
    return Topic("sheet", _("The sheet"), rules, ["ranged_defence"])


ATTACKS = Topic(
    "attacks",
    _("Attacks"),
    [
        (TEXT, _("In melee, the attacker's 3d6 + VAC is set against the defender's 3d6 + VDC.")),
        (
            TEXT,
            _(
                "At range, the attacker's 3d6 + VAD is set against the base for the distance plus "
                "the target's VDD. The target doesn't roll."
            ),
        ),
        (TEXT, _("The difference is the margin. It takes at least 1 to hit.")),
        (HOUSE, _("The GM may give the attacker a modifier for the situation.")),
        (
            RULING,
            _(
                "A distance just past a bound belongs to the next row. The text's row “9,01 a 32” "
                "km is taken to start at 16.01."
            ),
        ),
    ],
    ["ranges"],
)

DAMAGE = Topic(
    "damage",
    _("Damage"),
    [
        (TEXT, _("Every hit starts with the life and stun that its margin gives.")),
        (
            TEXT,
            _(
                "A melee blow then adds the difference in physique and the weapon's size to both, "
                "and is multiplied last by the kind of attack, which the attacker picks."
            ),
        ),
        (RULING, _("If physique takes the damage below 0, it counts as 0.")),
        (HOUSE, _("Bare hands are a blunt weapon.")),
        (TEXT, _("A shot ignores physique and multipliers. Its weapon has a fixed damage.")),
        (RULING, _("That fixed damage is added to what the margin gives.")),
        (RULING, _("Lasers and blasters deal energy damage.")),
        (TEXT, _("The largest machine guns need a tripod and a crew.")),
        (HOUSE, _("The GM confirms both before such a gun fires.")),
        (HOUSE, _("For poison, fire and the like, the GM deals life and stun damage directly.")),
    ],
    ["margin_life", "margin_stun", "physique", "sizes", "multipliers"],
    [MeleeWeapon, RangedWeapon],
)

SOAK = Topic(
    "soak",
    _("Soak and armour"),
    [
        (TEXT, _("Damage is physical, energy or mental, and so is protection.")),
        (
            TEXT,
            _(
                "Armour reduces both life and stun damage. A natural defence reduces only stun. "
                "So 5 life and 14 stun, against armour 3 and defence 3, become 2 and 8."
            ),
        ),
        (RULING, _("Soak never takes damage below 0.")),
        (RULING, _("The armour column that the text calls “Natural” is physical protection.")),
        (HOUSE, _("A character wears one armour at a time.")),
    ],
    items=[Armour],
)


def _encumbrance(tables: Tables) -> Topic:
    options = tables.options
    rules = [
        (TEXT, _("An armour's physical and energy protection, added up, give its encumbrance.")),
        (RULING, _("The printed table skips an encumbrance of 5, and we keep it that way.")),
        (
            TEXT,
            _(
                "Encumbrance raises the difficulty of skills of physique, strength, agility or "
                "endurance."
            ),
        ),
        (HOUSE, _("In this campaign encumbrance is also subtracted from VAC, VDC and VAD."))
        if options.encumbrance_in_combat
        else (RULING, _("An attack is not a skill check, so encumbrance doesn't affect it.")),
        (
            RULING,
            _("Social skills take half the ordinary encumbrance, rounded down.")
            if options.social_from_ordinary
            else _(
                "For social skills, look up the armour's mental protection in the same table and "
                "halve the result, rounding down."
            ),
        ),
        (
            HOUSE,
            _(
                "A check succeeds if 3d6 + characteristic + skill level is above the difficulty "
                "plus encumbrance."
            ),
        ),
    ]
    return Topic("encumbrance", _("Encumbrance and checks"), rules, ["encumbrance"])


TURNS = Topic(
    "turns",
    _("Turns and defeat"),
    [
        (
            HOUSE,
            _(
                "Each fighter rolls 3d6 + agility for initiative, once. Ties go to the higher "
                "intuition, then to whoever joined first. The GM can change the order."
            ),
        ),
        (HOUSE, _("Someone who joins after their place has gone by acts in the next round.")),
        (
            HOUSE,
            _(
                "A hidden fighter lurks, and takes no turn. One who strikes acts at once, and "
                "keeps that place in the order."
            ),
        ),
        (HOUSE, _("A turn is one action: attack, change weapon, make a check or pass.")),
        (
            HOUSE,
            _(
                "At 0 stun a fighter is unconscious, and at 0 life, dying. Either way they lose "
                "their turns. Death, flight, surrender and healing are up to the GM."
            ),
        ),
        (
            HOUSE,
            _(
                "“Auto” repeats a fighter's last attack. If the target is down, it picks the foe "
                "with the fewest attackers."
            ),
        ),
    ],
)

OPTIONS = Topic("options", _("This campaign's options"), [], ["options"])
