"""The 3d6 rules in our own words, as a campaign's tables and options have them."""

from django.utils.translation import gettext_lazy as _

from combat.campaign import between_fights, difficulty, something_else, tactics
from combat.campaign.systems import Primer, TableSpec, Topic
from combat.field import reference as field_rules
from combat.inventory import reference as experience_rules
from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules.steps import Origin, Roll
from combat.rules.three_d6 import damage
from combat.rules.three_d6.sheet import Armour as WornArmour
from combat.rules.three_d6.sheet import Melee, Protection, Sheet
from combat.rules.three_d6.tables import Kind, Size, Tables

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
            "count_ammunition": _("Count ammunition"),
        },
    ),
    "conditions": TableSpec(
        _("Conditions"),
        HOUSE,
        _("With no rounds, a condition stays until it is ended."),
        {
            "attack": _("attack"),
            "melee_defence": _("melee defence"),
            "ranged_defence": _("ranged defence"),
            "checks": _("checks"),
            "loses_turn": _("loses the turn"),
            "cannot_move": _("can't move"),
            "life": _("life lost each turn"),
            "stun": _("stun lost each turn"),
            "damage_type": _("damage type"),
            "soak": _("soak"),
        },
    ),
    "firefights": TableSpec(
        _("Firefights"),
        HOUSE,
        labels={
            "partial": _("Added to VDD by partial cover"),
            "good": _("Added to VDD by good cover"),
            "nearly_total": _("Added to VDD by nearly total cover"),
            "aim": _("Added to a shot by aiming"),
            "throw": _("Metres thrown for each point of strength"),
            "scatter": _("Metres that a blast strays for each point missed by"),
            "high_ground": _("Added to an attack from high ground"),
        },
    ),
    "experience": experience_rules.table(skill=_("A skill")),
    "tactics": tactics.table(
        life_divisor=_("Badly wounded at full life divided by"),
        stun_divisor=_("Badly wounded at full stun divided by"),
    ),
    "recovery": between_fights.recovery_table(
        life=_("Life for a day of rest"), life_with_care=_("Life for a day of rest with care")
    ),
    "surprise": something_else.surprise_table(melee_defence=_("Added to melee defence")),
    "deeds": something_else.deeds_table(
        help=_("Added to an attack or a check by each helper"),
        knock_down=_("The margin that knocks a foe down"),
        too_big=_("Too big to wrestle at this many times one's physique"),
        first_aid=_("Difficulty of first aid"),
        first_aid_stun=_("Stun that first aid gives back"),
    ),
}

SURPRISE = something_else.surprise_topic(
    _(
        "Someone surprised defends worse in melee. Against a shot they have no VDD from "
        "intuition, but cover still counts."
    )
)
SOMETHING_ELSE = something_else.deeds_topic(
    _(
        "Each of these takes the turn. Help adds to a friend's next attack or check, until the "
        "helper's next turn. First aid is a check of intuition + Healing, and also gives back some "
        "stun."
    ),
    _(
        "Grabbing and knocking down are unarmed attacks that do no damage. A grab that hits leaves "
        "the foe Held, and on their turn they can break free with a higher 3d6 + strength. With "
        "enough margin, a foe who is knocked down is Prone."
    ),
)

RECOVERY = between_fights.recovery_topic(
    _("Stun returns whole with any rest, and life day by day. Stabilising leaves one at 1 life.")
)
FIELD = field_rules.topic()
EXPERIENCE = experience_rules.topic(
    Origin.HOUSE, _("It raises a characteristic, or a skill that is on the sheet.")
)
DIFFICULTY = difficulty.topic(
    _("A step is 1 to attack and melee defence, and a tenth of life and stun.")
)
TACTICS = tactics.topic(
    _("Plain repeats the last attack, or else goes for the foe with fewest attackers."),
    _(
        "Deadly picks the foe and the kind of attack with the best chance to drop them, or else "
        "the most harmful. Subdue picks the same foe, and deals the most stun for the least life."
    ),
)


def topics(tables: Tables) -> list[Topic]:
    return [
        *(_sheet(tables), ATTACKS, DAMAGE, SOAK, _firefights(tables), CONDITIONS),
        *(_encumbrance(tables), TURNS, SURPRISE, SOMETHING_ELSE),
        *(FIELD, TACTICS, DIFFICULTY, RECOVERY, EXPERIENCE, experience_rules.SHOP, OPTIONS),
    ]


def primer(tables: Tables) -> Primer:
    steps = [
        _("Fighters take turns, the quickest first. A turn is one action, usually an attack."),
        _(
            "Roll three dice and add your attack. In melee the foe rolls too; a shot must beat a "
            "number for the distance."
        ),
        _(
            "If your total is higher, you hit. The margin and the weapon give the damage, and "
            "armour soaks some."
        ),
        _(
            "Damage comes off life and stun. At 0 stun a fighter is unconscious, and at 0 life, "
            "dying."
        ),
    ]
    yours, theirs = Roll((6, 4, 3), 13), Roll((4, 3, 2), 9)
    rolls = [
        (_("You, with a sword: attack 12"), yours, yours.total + 12),
        (_("An outlaw in leather: defence 10"), theirs, theirs.total + 10),
    ]
    margin, sword = rolls[0][2] - rolls[1][2], Melee("", "", Size.ONE_HANDED, (Kind.CUTTING,))
    outlaw = Sheet(armour=WornArmour("", Protection(1, 1, 0)))
    lost = damage.of_hit(margin, Sheet(), outlaw, sword, None, tables)
    outcome = _(
        "You hit by %(margin)s. After soak, the outlaw loses %(life)s life and %(stun)s stun."
    )
    return Primer(steps, rolls, outcome % {"margin": margin, **lost._asdict()})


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
        (TEXT, _("Psychic powers and fear deal mental damage. Disease and radiation harm too.")),
        (
            HOUSE,
            _("A psychic attack is a shot with a short range, against which cover doesn't count."),
        ),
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
        (
            HOUSE,
            _(
                "Gas, poison and disease can go past armour, when only the natural defence soaks "
                "stun, or not be soaked at all."
            ),
        ),
        (HOUSE, _("A character wears one armour at a time.")),
    ],
    items=[Armour],
)


def _firefights(tables: Tables) -> Topic:
    rules = [
        _(
            "A typed distance belongs to the pair, so the return shot starts from the same metres. "
            "On a field it is measured, and so is cover."
        ),
        _("Cover is added to VDD. Nobody can shoot at total cover."),
        _(
            "Aiming takes the turn, and adds to the fighter's next action if that is a shot at the "
            "same target. It doesn't stack."
        ),
        _(
            "A gun holds so many shots, and reloading takes the turn. One with no figure isn't "
            "counted."
        )
        if tables.options.count_ammunition
        else _("In this campaign ammunition isn't counted."),
        _(
            "A thrown weapon reaches farther with strength, and is used up for the rest of the "
            "fight. A grenade stays used up until the GM gives it back."
        ),
        _(
            "A blast is rolled against the range base, with no VDD. On a hit, everyone within its "
            "radius, friends too, takes its damage and the margin's."
        ),
        _(
            "On a miss it strays by the points that it missed by, at least one and at most half "
            "the distance, and deals its own damage alone. A d6 gives the direction: 1 is beyond, "
            "and then clockwise."
        ),
        _(
            "A victim's cover against the thrower comes off both life and stun, before soak. Total "
            "cover stops all of it."
        ),
        _(
            "Without a field the GM ticks who is at the mark. They are caught unless it strays "
            "farther than its radius."
        ),
    ]
    return Topic("firefights", _("Firefights"), [(HOUSE, rule) for rule in rules], ["firefights"])


CONDITIONS = Topic(
    "conditions",
    _("Conditions"),
    [
        (HOUSE, _("The effects of different conditions add up. The same one again is renewed.")),
        (
            HOUSE,
            _(
                "A condition counts its bearer's own turns, and does its harm at the end of each. "
                "Someone who is out has no turns."
            ),
        ),
        (HOUSE, _("Standing up takes the turn.")),
        (HOUSE, _("Venom and fever are conditions. A venomous bite leaves its victim Envenomed.")),
        (
            HOUSE,
            _(
                "A weapon puts its condition on whoever loses life or stun to it, and a blast on "
                "everyone caught."
            ),
        ),
        (
            HOUSE,
            _(
                "A condition that outlasts the fight goes to the sheet, and ends after its days or "
                "when the GM ends it."
            ),
        ),
    ],
    ["conditions"],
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
        (
            HOUSE,
            _("A turn is one action: attack, aim, reload, stand up, change weapon, check or pass."),
        ),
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
