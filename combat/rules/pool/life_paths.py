"""Megazoria's stock life paths, in a violent old world. All are house content."""

from combat.rules.heroes import LifeChoice, Trade, gains
from combat.rules.heroes import translatable as _

# fmt: off
CHILDHOODS = (
    LifeChoice(
        "pastures", _("In the high pastures"),
        _("You grew up herding goats, and counting them after the wolves had been."),
        "horns", gains("endurance agility will"), gains("fight climbing:2"),
    ),
    LifeChoice(
        "port", _("In the alleys of a port"),
        _("You grew up under the wharves, where the slow went hungry."),
        "hood", gains("agility dexterity reflexes"), gains("fight stealth perception"),
    ),
    LifeChoice(
        "forge", _("Beside a forge"),
        _("You grew up at the bellows, making blades for other people's wars."),
        "hammer", gains("strength endurance dexterity"), gains("fight wrestling:2"),
    ),
    LifeChoice(
        "steppe", _("On the steppe"),
        _("You grew up in the saddle, and never saw two winters in one place."),
        "bird", gains("reflexes agility endurance"), gains("fight riding perception"),
    ),
    LifeChoice(
        "hostage", _("As a hostage at court"),
        _("You grew up at the table of your father's enemy, learning to smile."),
        "crown", gains("charisma will reflexes"), gains("fight persuasion riding"),
    ),
    LifeChoice(
        "marshes", _("In the marshes"),
        _("You grew up poling a raft, and knew which logs had teeth."),
        "serpent", gains("strength reflexes will"), gains("fight perception stealth"),
    ),
)

YOUTHS = (
    LifeChoice(
        "caravan", _("With a caravan"),
        _("You ran off with a salt caravan, and learned to haggle in five tongues."),
        "paw", gains("endurance charisma reflexes"), gains("fight riding persuasion"),
    ),
    LifeChoice(
        "galley", _("Chained to an oar"),
        _("Slavers chained you to an oar. Three years later, the chain broke first."),
        "skull", gains("strength endurance will"), gains("fight climbing:2"),
    ),
    LifeChoice(
        "siege", _("In a city under siege"),
        _("You held a wall for a whole winter, and buried most of your friends."),
        "shield", gains("strength reflexes will"), gains("fight:2 healing"),
    ),
    LifeChoice(
        "temple", _("In a temple"),
        _("You served a god who never answered, and the sick who came to ask."),
        "book", gains("will charisma dexterity"), gains("fight healing persuasion"),
    ),
    LifeChoice(
        "greenwood", _("Outside the law"),
        _("You killed the lord's deer in a hungry year, and took to the woods."),
        "wolf", gains("agility reflexes dexterity"), gains("fight perception climbing"),
    ),
    LifeChoice(
        "fairs", _("From fair to fair"),
        _("You wrestled all comers at the fairs, and lost when it paid better."),
        "fist", gains("agility strength charisma"), gains("fight wrestling:2"),
    ),
)

TRADES = (
    Trade(
        "soldier", _("As a soldier"),
        _("You sold your sword to three kings, and outlived them all."),
        "helmet", gains("strength:2 endurance reflexes"),
        gains("sword:4 fight spear:2 perception"),
        ("sword", "round_shield", "mail_shirt", "helmet"),
    ),
    Trade(
        "hunter", _("As a hunter"),
        _("You lived by your bow, in forests where you were not the only hunter."),
        "bow", gains("dexterity:2 reflexes endurance"), gains("bow:4 axe:3 stealth"),
        ("simple_bow", "axe", "leather_cuirass", "helmet"),
    ),
    Trade(
        "thief", _("As a thief"),
        _("You robbed the living, and then the tombs, which were better guarded."),
        "dagger", gains("agility:2 dexterity endurance"), gains("knife:4 stealth:3 fight"),
        ("knife", "buckler", "leather_cuirass", "sling"),
    ),
    Trade(
        "healer", _("As a healer"),
        _("You followed the armies with a needle, and a spear to keep the looters off."),
        "potion", gains("dexterity:2 will endurance"), gains("spear:4 healing:3 fight"),
        ("spear", "leather_cuirass", "helmet", "knife"),
    ),
    Trade(
        "raider", _("As a raider"),
        _("You rode out each spring with an axe, and came home with others' herds."),
        "axe", gains("strength:2 agility endurance"), gains("axe:4 riding:2 javelin:2"),
        ("axe", "round_shield", "leather_cuirass", "helmet", "javelin"),
    ),
    Trade(
        "pit", _("In the fighting pits"),
        _("You broke bones for a roaring crowd, until you could buy your freedom."),
        "mace", gains("strength:2 endurance charisma"), gains("mace:4 boxing:3 fight"),
        ("spiked_mace", "buckler", "leather_cuirass", "helmet", "greaves"),
    ),
    Trade(
        "slayer", _("As a beast-slayer"),
        _("Villages paid you by the head for whatever was taking their children."),
        "dragon", gains("strength:2 endurance will"), gains("spear:4 harpoon:3 perception"),
        ("spear", "mail_shirt", "helmet", "harpoon"),
    ),
    Trade(
        "storyteller", _("As a storyteller"),
        _("You sang of heroes for your supper, and drew steel when the song offended."),
        "book", gains("agility:2 charisma:2"), gains("sword:4 persuasion:2 fight perception"),
        ("sword", "buckler", "leather_cuirass"),
    ),
)
