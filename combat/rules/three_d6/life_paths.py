"""The stock life paths of 3d6, in a galaxy of many peoples. All are house content."""

from combat.rules.heroes import LifeChoice, Trade, gains
from combat.rules.heroes import translatable as _

# fmt: off
CHILDHOODS = (
    LifeChoice(
        "heavy", _("On a heavy world"),
        _("You grew up at twice the gravity, among a people who never hurry or fall."),
        "hammer", gains("physique:3 strength:2 endurance"), gains("climbing survival"),
    ),
    LifeChoice(
        "ark", _("On a generation ship"),
        _("You were born between two stars, on a ship that had forgotten its course."),
        "wrench", gains("intuition:3 agility:2 endurance"), gains("mechanics computers"),
    ),
    LifeChoice(
        "hive", _("In an alien hive"),
        _("A hive found your lifeboat, and raised you as its ten-thousandth child."),
        "spider", gains("endurance:2 intuition:2 agility:2"), gains("languages climbing"),
    ),
    LifeChoice(
        "docks", _("Under the orbital docks"),
        _("You grew up in the air ducts of a port where forty peoples cheat each other."),
        "hood", gains("agility:3 intuition:2 strength"), gains("stealth persuasion"),
    ),
    LifeChoice(
        "ocean", _("On an ocean moon"),
        _("You learned to dive before you could walk, from the singers under the ice."),
        "serpent", gains("endurance:2 strength:2 agility:2"), gains("perception languages"),
    ),
    LifeChoice(
        "wrecks", _("Among the wrecks"),
        _("An old war robot brought you up, in a desert of fallen warships."),
        "robot", gains("strength:2 physique:2 agility intuition"), gains("survival mechanics"),
    ),
)

YOUTHS = (
    LifeChoice(
        "academy", _("At the fleet academy"),
        _("The fleet taught you to salute six kinds of admiral, and then threw you out."),
        "crown", gains("agility:2 intuition:2 strength:2"), gains("piloting computers"),
    ),
    LifeChoice(
        "mines", _("In the asteroid mines"),
        _("You paid off your family's air, one tonne of ore at a time."),
        "hammer", gains("strength:3 physique:2 endurance"), gains("mechanics climbing"),
    ),
    LifeChoice(
        "nomads", _("With the star nomads"),
        _("You stowed away with winged nomads, who never land on a world twice."),
        "bird", gains("agility:3 intuition:2 endurance"), gains("piloting languages"),
    ),
    LifeChoice(
        "rising", _("In a lost rebellion"),
        _("You carried messages for a rising that the histories leave out."),
        "grenade", gains("agility:2 endurance:2 physique strength"), gains("stealth healing"),
    ),
    LifeChoice(
        "monastery", _("With the silent monks"),
        _("You swept floors for telepaths, and learned to think very quietly."),
        "mind", gains("intuition:3 endurance:2 agility"), gains("perception healing"),
    ),
    LifeChoice(
        "marooned", _("Marooned"),
        _("Your ship came down on a world with no name. Rescue took four years."),
        "paw", gains("physique:2 endurance:2 strength agility"), gains("survival perception"),
    ),
)

TRADES = (
    Trade(
        "marine", _("As a marine"),
        _("You were first through the airlock, in wars that nobody explained."),
        "rifle", gains("agility:4 physique:3 intuition:2 endurance:2"),
        gains("perception climbing:2"),
        ("assault-5,x", "ceramic", "knife", "fragmentation-grenade"),
    ),
    Trade(
        "bounty", _("As a bounty hunter"),
        _("You brought in fugitives of every shape, most of them still breathing."),
        "skull", gains("agility:4 intuition:3 physique:2 strength:2"),
        gains("perception:2 stealth"),
        ("handgun-.4x", "kevlar", "cosh", "stun-grenade"),
    ),
    Trade(
        "smuggler", _("As a smuggler"),
        _("You flew through three blockades, and never asked what was in the crates."),
        "pistol", gains("agility:5 intuition:3 physique:2 endurance"), gains("piloting:3"),
        ("handgun-.4x", "kevlar", "knife"),
    ),
    Trade(
        "medic", _("As a ship's medic"),
        _("You have patched up thirty species, and can find the heart in most."),
        "potion", gains("intuition:5 agility:3 endurance:2 physique"), gains("healing:3"),
        ("handgun-.3x", "kevlar", "stun-grenade"),
    ),
    Trade(
        "mechanic", _("As a mechanic"),
        _("You kept dying engines alive, and settled arguments with the same hammer."),
        "wrench", gains("strength:4 agility:4 physique:3"), gains("mechanics:2 computers"),
        ("maul", "ceramic", "shotgun-.1x"),
    ),
    Trade(
        "scout", _("As a scout"),
        _("You set foot on new worlds first, to find out what would try to eat you."),
        "blaster", gains("intuition:4 agility:4 endurance:2 physique"),
        gains("survival:2 stealth"),
        ("laser-rifle", "kevlar", "knife"),
    ),
    Trade(
        "duellist", _("As a duellist"),
        _("You fought for the honour of nobles with too many limbs to risk one."),
        "swords", gains("agility:5 strength:4 physique:2"), gains("persuasion:2 perception"),
        ("sword", "kevlar", "handgun-.2x"),
    ),
    Trade(
        "envoy", _("As an envoy"),
        _("You talked peace between peoples with no word for it, and went armed."),
        "book", gains("intuition:5 agility:4 physique endurance"),
        gains("persuasion:2 languages"),
        ("handgun-.3x", "kevlar", "dagger"),
    ),
)
