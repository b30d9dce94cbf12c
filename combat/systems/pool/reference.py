"""The rules reference of Megazoria."""

from django.utils.translation import gettext_lazy as _

from combat.campaign import between_fights, difficulty, something_else, tactics
from combat.campaign.systems import Primer, Topic
from combat.field import reference as field_rules
from combat.inventory import reference as experience_rules
from combat.models import PoolArmour, PoolWeapon, Shield
from combat.rules.pool import Tables, exchange
from combat.rules.steps import Origin, Roll

TEXT, COMPANION, HOUSE = Origin.TEXT, Origin.COMPANION, Origin.HOUSE

_SHEET = Topic(
    "sheet",
    _("The sheet"),
    [
        (TEXT, _("Fight works with anything. A speciality needs the right weapon and distance.")),
        (
            HOUSE,
            _(
                "Characteristics run from 1 to 30 and skills from 0 to 30; an ordinary warrior "
                "has 3s. A speciality at 0 can't be used."
            ),
        ),
        (COMPANION, _("There are no hit points: a fighter has wounds, each in a place.")),
        (
            COMPANION,
            _("A general check rolls a pool against a difficulty of 2 to 6, and counts successes."),
        ),
    ],
    tables=["characteristics", "skills"],
)
_EXCHANGE = Topic(
    "exchange",
    _("An exchange"),
    [
        (
            TEXT,
            _(
                "Each fighter rolls a die for each point of a characteristic and of either Fight "
                "or a speciality. The GM can impose the characteristic."
            ),
        ),
        (
            HOUSE,
            _(
                "Wounds, fatigue and extra foes take dice away; the advantage and the GM can add "
                "them. A pool is never under one die."
            ),
        ),
        (
            TEXT,
            _(
                "Compare your level in the skill you use with the foe's level in that same skill. "
                "With Fight a die succeeds on 6 if yours is lower, 5+ if equal and 4+ if higher. "
                "With a speciality, on 5+, 4+ and 3+."
            ),
        ),
        (
            TEXT,
            _(
                "With an unsuitable weapon or situation, the GM may raise the threshold by one, "
                "forbid the speciality, or both."
            ),
        ),
        (
            HOUSE,
            _(
                "Unless the GM says otherwise, the wrong weapon forbids the speciality and the "
                "wrong distance raises the threshold."
            ),
        ),
        (COMPANION, _("A 1 always fails and a 6 always succeeds.")),
        (
            TEXT,
            _(
                "Equal successes change nothing but fatigue. Otherwise the winner spends the "
                "difference."
            ),
        ),
    ],
    tables=["exchange"],
)
_INITIATIVE = Topic(
    "initiative",
    _("Initiative and going all in"),
    [
        (
            COMPANION,
            _(
                "The initiative belongs to whoever opened hostilities or last dominated. In "
                "doubt, roll reflexes plus a fitting skill."
            ),
        ),
        (
            COMPANION,
            _(
                "On a tie its holder may go all in: they name how many of the rolled successes "
                "both get to spend. The rival declares first, and the blows land together."
            ),
        ),
        (
            HOUSE,
            _(
                "Initiative is held pair by pair. While in doubt, it is rolled for when a tie "
                "needs it, with the skill in use."
            ),
        ),
    ],
)
_SPENDING = Topic(
    "spending",
    _("Spending successes"),
    [
        (
            TEXT,
            _(
                "One success buys a hit, a try at disarming, or a domination. One more buys "
                "power, precision or weapon control for a hit, or improves a disarm."
            ),
        ),
        (
            COMPANION,
            _(
                "Precision adds a die to that blow's location, shield or armour roll, and the "
                "striker keeps the best."
            ),
        ),
        (HOUSE, _("Weapon control chooses the weapon's face instead of rolling it.")),
        (
            HOUSE,
            _(
                "A disarm works if d6 plus improvements reaches the weapon's grip, to take it, or "
                "its sturdiness, to break it."
            ),
        ),
        (
            TEXT,
            _(
                "Dominating can change the distance by a step, win a position, impose a style, "
                "spook a mount, tire the foe, and more. The GM may ask for a check first."
            ),
        ),
        (
            HOUSE,
            _(
                "A position gives the advantage until the foe takes it. An imposed style is the "
                "foe's characteristic for a round. Dominating also picks up a dropped weapon."
            ),
        ),
        (
            HOUSE,
            _(
                "A rider has the advantage over someone on foot who hasn't won a position, and "
                "strikes from above."
            ),
        ),
        (
            HOUSE,
            _(
                "The winner may spend less. The whole spend is declared first, then carried out "
                "in order: dominate, disarm, hits."
            ),
        ),
    ],
)
_WEAPONS = Topic(
    "weapons",
    _("Weapons and distance"),
    [
        (
            COMPANION,
            _(
                "There are four distances, tracked for each pair. A blow is a puncture, a slash "
                "or blunt."
            ),
        ),
        (HOUSE, _("The distances are grapple, short, medium and long.")),
        (
            HOUSE,
            _(
                "A d6 picks the weapon's face. Potency is the face's, plus a share of strength "
                "rounded down, plus power."
            ),
        ),
    ],
    tables=["unarmed"],
    items=[PoolWeapon],
)
_LOCATION = Topic(
    "location",
    _("Where a blow lands"),
    [
        (
            COMPANION,
            _(
                "Two dice give the zone. With extra dice, the striker picks the pair. From above, "
                "add a die and keep the highest in the pair; from below, the lowest."
            ),
        ),
        (
            HOUSE,
            _(
                "The striker names a zone beforehand, or else the head. The nearest pair counts, "
                "the higher on a tie."
            ),
        ),
        (
            HOUSE,
            _(
                "For a fall or a trap, the GM deals a blow with a kind and a potency, starting "
                "from its location. It may go past shield and armour."
            ),
        ),
    ],
    tables=["locations"],
)
_PROTECTION = Topic(
    "protection",
    _("Shields and armour"),
    [
        (
            COMPANION,
            _(
                "A die decides whether the shield is in the way. Then each layer of armour over "
                "the zone, outermost first, may be bypassed."
            ),
        ),
        (
            HOUSE,
            _(
                "A shield blocks on its number or less, and is no use with a two-handed weapon. "
                "Whatever is in the way takes its absorption off the potency."
            ),
        ),
    ],
    tables=["designs"],
    items=[PoolArmour, Shield],
)
_WOUNDS = Topic(
    "wounds",
    _("Wounds"),
    [
        (
            HOUSE,
            _(
                "Potency of 0 or less does nothing. Otherwise add the zone's modifier to find the "
                "wound."
            ),
        ),
        (
            HOUSE,
            _(
                "Wound points cost dice, and enough of them put a fighter out. A mortal wound "
                "leaves them dying. Wounds stay until days pass or the GM heals them."
            ),
        ),
    ],
    tables=["wounds", "zones", "harm"],
)
_FATIGUE = Topic(
    "fatigue",
    _("Fatigue"),
    [
        (
            HOUSE,
            _(
                "Every round fought adds fatigue, which costs dice and in the end leaves a "
                "fighter spent. It clears when the encounter closes."
            ),
        )
    ],
    tables=["fatigue"],
)
_MELEE = Topic(
    "melee",
    _("More than two fighters"),
    [
        (
            HOUSE,
            _(
                "Two fighters are engaged if either targets the other. Each rolls once, and that "
                "roll is read against each foe with the threshold and advantage of that pair."
            ),
        ),
        (
            HOUSE,
            _(
                "A fighter spends only against their own target: beating anyone else just holds "
                "them off. Going all in needs a pair who target each other."
            ),
        ),
        (
            HOUSE,
            _(
                "A hidden fighter lurks, and engages nobody. One who strikes joins the round at "
                "once. If their target has already rolled, those dice count against them too."
            ),
        ),
        (
            HOUSE,
            _(
                "All the spends of a round land together, so a fighter who falls still delivers "
                "what they won."
            ),
        ),
    ],
)
_CREATURES = Topic(
    "creatures",
    _("Creatures"),
    [
        (HOUSE, _("A creature's body has its own zones, and two dice say which a blow lands in.")),
        (
            HOUSE,
            _(
                "Hide is an innermost solid layer over every zone. Size comes off the total of "
                "every wound, which stays at least light."
            ),
        ),
        (HOUSE, _("Natural weapons have their own speciality, and can't be taken or broken.")),
        (
            HOUSE,
            _(
                "A fighter with several attacks loses no dice for that many foes, and names up to "
                "that many targets. One roll is read against each, and each margin is spent on "
                "that foe. Going all in needs a pair with no other target."
            ),
        ),
    ],
    tables=["bodies", "body_zones"],
)
_SHOTS = Topic(
    "shots",
    _("Shots"),
    [
        (
            COMPANION,
            _(
                "Shooting has its own skill and specialities. Only distance changes a shot's "
                "potency, and shooting from a mount is harder."
            ),
        ),
        (
            HOUSE,
            _(
                "A shot is declared in place of a melee target, and engages nobody. Someone "
                "engaged in melee can't shoot: they fight until they are free again."
            ),
        ),
        (
            HOUSE,
            _(
                "The pool is a characteristic plus Shoot, Throw or the weapon's speciality. The "
                "range band gives the threshold. Past the far bound, or at total cover, there is "
                "no shot."
            ),
        ),
        (
            HOUSE,
            _(
                "The target evades with reflexes less their lost dice, or none if they are "
                "unaware, plus dice for cover."
            ),
        ),
        (
            HOUSE,
            _(
                "A margin above 0 is one hit, and further successes buy only precision. A thrown "
                "weapon adds a share of strength, and is gone until it is picked up."
            ),
        ),
        (
            HOUSE,
            _(
                "Without a field, metres are typed and remembered for each pair. Someone who "
                "attacks from too far away closes in at their speed, as they would on a field."
            ),
        ),
        (HOUSE, _("Reloading takes whole rounds. A shot tires like any round; evading doesn't.")),
    ],
    tables=["ranges", "shots"],
)
_CONDITIONS = Topic(
    "conditions",
    _("Conditions"),
    [
        (HOUSE, _("The effects of different conditions add up. The same one again is renewed.")),
        (
            HOUSE,
            _(
                "A condition takes effect at once, and counts the rounds that begin after that. At "
                "the end of each it adds its fatigue, and deals its blunt blow past all armour."
            ),
        ),
        (HOUSE, _("Standing up takes one success, or a round in which the fighter doesn't roll.")),
        (HOUSE, _("A weapon puts its condition on whoever it wounds.")),
        (HOUSE, _("Venom and fever are conditions. A venomous bite leaves its victim Envenomed.")),
        (
            HOUSE,
            _(
                "A condition that outlasts the fight goes to the sheet, and ends after its days or "
                "when the GM ends it."
            ),
        ),
    ],
    tables=["conditions"],
)

_EXPERIENCE = experience_rules.topic(
    Origin.COMPANION, _("Characteristics cost most, and specialities least.")
)
_RECOVERY = between_fights.recovery_topic(
    _("Each wound mends by itself, one grade at a time. A mortal one must be stabilised first.")
)

_DIFFICULTY = difficulty.topic(_("A step is one die in every pool."))
_TACTICS = tactics.topic(
    _("Plain fights back at an attacker, and puts its successes into the power of one blow."),
    _(
        "Deadly picks the foe that it is likeliest to put out, and keeps them until they are. It "
        "makes the adviser's best spend to put them out, if that works at least half the time. "
        "Otherwise it also weighs the dice that wounds, position or a disarm would win it."
    ),
    _(
        "Subdue picks the same foe, and makes the adviser's best spend to disarm them. Once there "
        "is no weapon to take, it tires them."
    ),
)

_FIELD = field_rules.topic(
    _(
        "Speed is doubled for a rider and halved for someone lamed. Moves are made with the "
        "declarations, and two who close on each other meet between them."
    ),
    _(
        "Someone engaged leaves only by spending a success. High ground counts as striking from "
        "above, and its foe from below."
    ),
)

_SURPRISE = something_else.surprise_topic(
    _(
        "Against that foe they roll reflexes alone, less their lost dice, and a win only holds the "
        "foe off. They evade a shot with cover alone, and don't move away that round."
    )
)
_SOMETHING_ELSE = something_else.deeds_topic(
    _(
        "Help, first aid and a stunt are declarations: they take effect at once, and the fighter "
        "holds back that round. Help gives a friend more dice this round. First aid is a check of "
        "dexterity + Healing."
    ),
    _(
        "Grabbing is a domination at grapple distance. It leaves the foe Held, until they spend a "
        "success to break free. Knocking down is a domination that costs two successes, and leaves "
        "the foe Prone."
    ),
)


def topics(tables: Tables) -> list[Topic]:
    """The wording names no figure that a GM can edit: those are shown in the tables."""
    return [
        *(_SHEET, _EXCHANGE, _INITIATIVE, _SPENDING, _WEAPONS),
        *(_LOCATION, _PROTECTION, _WOUNDS, _FATIGUE, _MELEE),
        *(_SHOTS, _CREATURES, _CONDITIONS, _SURPRISE, _SOMETHING_ELSE),
        *(_FIELD, _TACTICS, _DIFFICULTY, _RECOVERY, _EXPERIENCE, experience_rules.SHOP),
    ]


def primer(tables: Tables) -> Primer:
    """Sword 4 meets Sword 3. The example uses no figure that a GM can edit."""
    steps = [
        _(
            "Everyone picks a foe, and all roll at once: a die for each point of a "
            "characteristic and a skill."
        ),
        _(
            "High dice are successes. The better you are than your foe at that skill, the less "
            "you need."
        ),
        _(
            "Whoever has more spends the difference: to hit, to hit harder, to disarm or to gain "
            "ground."
        ),
        _(
            "Shield and armour soften a blow, and the rest is a wound. Wounds cost dice, then "
            "the fight."
        ),
    ]
    rolls = [
        (_("You: Strength 4 + Sword 4, each 3 or more"), (6, 5, 4, 4, 3, 2, 1, 1), 4, 3),
        (_("An outlaw: Strength 3 + Sword 3, each 5 or more"), (6, 5, 4, 3, 2, 2), 3, 4),
    ]
    shown = []
    for words, faces, own, other in rolls:
        needed = exchange.threshold(True, own, other)
        marked = tuple(index for index, face in enumerate(faces) if face >= needed)
        shown.append((words, Roll(faces, len(marked), marked=marked), len(marked)))
    outcome = _("You win by 3. One success buys a hit, and the other two make it harder.")
    return Primer(steps, shown, outcome)
