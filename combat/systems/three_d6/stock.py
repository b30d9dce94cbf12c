"""The equipment that a new 3d6 campaign starts with."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from combat.campaign.systems import Additions
from combat.models import Armour, Item, MeleeWeapon, RangedWeapon
from combat.rules.three_d6.tables import FURTHER_CONDITIONS, STOCK, Kind, Size, Tables

PIERCING, CUTTING, BLUNT = Kind

MELEE = {
    "dagger": (_("Dagger"), Size.SMALL, [PIERCING]),
    "knife": (_("Knife"), Size.SMALL, [PIERCING, CUTTING]),
    "sickle": (_("Sickle"), Size.SMALL, [CUTTING]),
    "cosh": (_("Cosh"), Size.SMALL, [BLUNT]),
    "rapier": (_("Rapier"), Size.ONE_HANDED, [PIERCING]),
    "sword": (_("Sword"), Size.ONE_HANDED, [PIERCING, CUTTING]),
    "axe": (_("Axe"), Size.ONE_HANDED, [CUTTING]),
    "mace": (_("Mace"), Size.ONE_HANDED, [BLUNT]),
    "spear": (_("Spear"), Size.TWO_HANDED, [PIERCING]),
    "greatsword": (_("Greatsword"), Size.TWO_HANDED, [CUTTING]),
    "halberd": (_("Halberd"), Size.TWO_HANDED, [PIERCING, CUTTING, BLUNT]),
    "maul": (_("Maul"), Size.TWO_HANDED, [BLUNT]),
}

# Life and stun, by class and calibre. No other pairing exists.
FIREARMS = {
    "handgun": {
        ".2x": (_("Handgun or SMG .2x"), 3, 2),
        ".3x": (_("Handgun or SMG .3x"), 5, 3),
        ".4x": (_("Handgun or SMG .4x"), 6, 4),
        ".5x": (_("Handgun or SMG .5x"), 8, 5),
    },
    "shotgun": {
        ".2x": (_("Shotgun .2x"), 5, 3),
        ".1x": (_("Shotgun .1x"), 6, 4),
    },
    "assault": {
        "5,x": (_("Assault rifle 5,x"), 6, 4),
        "7,x": (_("Assault rifle 7,x"), 9, 6),
        "1x,x": (_("Assault rifle 1x,x"), 11, 7),
        "2x,x": (_("Machine gun 2x,x"), 12, 8),
        "3x,x": (_("Machine gun 3x,x"), 15, 10),
    },
    "precision": {
        "5,x": (_("Precision rifle 5,x"), 9, 6),
        "7,x": (_("Precision rifle 7,x"), 12, 8),
        "1x,x": (_("Precision rifle 1x,x"), 14, 9),
        "2x,x": (_("Precision rifle 2x,x"), 15, 10),
    },
}
CREW_SERVED = {("assault", "2x,x"), ("assault", "3x,x")}

ENERGY = {
    "laser-pistol": (_("Laser pistol"), 3, 2),
    "laser-rifle": (_("Laser rifle"), 6, 4),
    "laser-precision": (_("Laser precision rifle"), 9, 6),
    "laser-machine-gun": (_("Laser machine gun"), 12, 8),
    "blaster-pistol": (_("Blaster pistol"), 2, 4),
    "blaster-rifle": (_("Blaster rifle"), 4, 8),
    "blaster-precision": (_("Blaster precision rifle"), 6, 12),
    "blaster-machine-gun": (_("Blaster machine gun"), 8, 16),
}

# The shots that a gun holds, by its class. Energy weapons go by their shape.
SHOTS = {"handgun": 12, "shotgun": 6, "assault": 30, "precision": 5, "machine-gun": 100}
ENERGY_SHOTS = {"pistol": 20, "rifle": 30, "precision": 10, "machine-gun": 100}

# Type, life, stun, radius and the condition that it carries.
GRENADES = {
    "fragmentation-grenade": (_("Fragmentation grenade"), "physical", 6, 6, 4, ""),
    "stun-grenade": (_("Stun grenade"), "energy", 0, 14, 4, ""),
    "gas-grenade": (_("Gas grenade"), "physical", 0, 0, 5, "poisoned"),
}

# Life, stun, the most metres, and the condition that it carries. Cover is no help against them.
PSYCHIC = {
    "mind-blast": (_("Mind blast"), 1, 8, 32, ""),
    "terror": (_("Terror"), 0, 3, 16, "frightened"),
}
VENOMOUS_BITE = "venomous-bite"

ARMOURS = {
    "ancient-soft": (_("Ancient non-metallic"), 1, 1, 0),
    "ancient-metal": (_("Ancient metallic"), 2, 2, 0),
    "kevlar": (_("Industrial kevlar"), 3, 1, 0),
    "ceramic": (_("Industrial ceramic"), 4, 2, 0),
    "space-assault": (_("Space assault"), 4, 3, 1),
    "space-combat": (_("Space combat"), 3, 4, 1),
    "space-reinforced": (_("Space reinforced"), 4, 4, 1),
    "modern-assault": (_("Modern assault"), 5, 3, 1),
    "modern-combat": (_("Modern combat"), 3, 5, 2),
    "modern-siege": (_("Modern siege"), 5, 4, 2),
    "modern-reinforced": (_("Modern reinforced"), 5, 5, 2),
}

# House figures, against a starting purse of 1,000. Bites and psychic attacks have no price.
PRICES = {
    "cosh": 10, "sickle": 10, "dagger": 15, "knife": 20, "mace": 40, "axe": 40, "spear": 50,
    "rapier": 60, "maul": 60, "sword": 80, "greatsword": 120, "halberd": 140,
    "handgun-.2x": 80, "handgun-.3x": 150, "handgun-.4x": 220, "handgun-.5x": 400,
    "shotgun-.2x": 120, "shotgun-.1x": 180,
    "assault-5,x": 300, "assault-7,x": 600, "assault-1x,x": 1200,
    "assault-2x,x": 2000, "assault-3x,x": 3500,
    "precision-5,x": 500, "precision-7,x": 1100, "precision-1x,x": 1800, "precision-2x,x": 2600,
    "laser-pistol": 140, "laser-rifle": 450, "laser-precision": 900, "laser-machine-gun": 2800,
    "blaster-pistol": 160, "blaster-rifle": 500, "blaster-precision": 1000,
    "blaster-machine-gun": 3000,
    "stun-grenade": 40, "gas-grenade": 50, "fragmentation-grenade": 60,
    "ancient-soft": 60, "ancient-metal": 180, "kevlar": 250, "ceramic": 450,
    "space-assault": 1200, "space-combat": 1200, "space-reinforced": 2000,
    "modern-assault": 2500, "modern-combat": 3000, "modern-siege": 4500,
    "modern-reinforced": 6000,
}  # fmt: skip

NAMES = [
    *(row[0] for row in MELEE.values()),
    *(row[0] for calibres in FIREARMS.values() for row in calibres.values()),
    *(row[0] for row in ENERGY.values()),
    *(row[0] for row in GRENADES.values()),
    *(row[0] for row in ARMOURS.values()),
    *(_("Stunned"), _("Prone"), _("Blinded"), _("Held")),
    *(_("Bleeding"), _("Poisoned"), _("Burning"), _("Frightened")),
    *(row[0] for row in PSYCHIC.values()),
    *(_("Venomous bite"), _("Envenomed"), _("Fevered"), _("Irradiated"), _("Surprised")),
]

ADDITIONS = (
    Additions(GRENADES, columns=["shots"]),
    Additions([*PSYCHIC, VENOMOUS_BITE], {"conditions": [row.key for row in FURTHER_CONDITIONS]}),
)


def stock_tables() -> Tables:
    conditions = (*STOCK.conditions, *FURTHER_CONDITIONS)
    return replace(
        STOCK,
        options=replace(STOCK.options, count_ammunition=True),
        conditions=tuple(replace(row, name=gettext(row.name)) for row in conditions),
    )


def stock_items() -> list[Item]:
    melee = [
        MeleeWeapon(key=key, name=gettext(name), size=size.value, **dict.fromkeys(kinds, True))
        for key, (name, size, kinds) in MELEE.items()
    ]
    firearms = [
        RangedWeapon(
            key=f"{family}-{calibre}",
            name=gettext(name),
            life=life,
            stun=stun,
            needs_crew=(family, calibre) in CREW_SERVED,
            shots=SHOTS["machine-gun" if (family, calibre) in CREW_SERVED else family],
        )
        for family, calibres in FIREARMS.items()
        for calibre, (name, life, stun) in calibres.items()
    ]
    energy = [
        RangedWeapon(
            key=key,
            name=gettext(name),
            life=life,
            stun=stun,
            damage_type="energy",
            shots=ENERGY_SHOTS[key.partition("-")[2]],
        )
        for key, (name, life, stun) in ENERGY.items()
    ]
    grenades = [
        RangedWeapon(
            key=key,
            name=gettext(name),
            damage_type=damage_type,
            life=life,
            stun=stun,
            radius=radius,
            thrown=True,
            condition=condition,
        )
        for key, (name, damage_type, life, stun, radius, condition) in GRENADES.items()
    ]
    psychic = [
        RangedWeapon(
            key=key,
            name=gettext(name),
            damage_type="mental",
            life=life,
            stun=stun,
            reach=reach,
            ignores_cover=True,
            condition=condition,
        )
        for key, (name, life, stun, reach, condition) in PSYCHIC.items()
    ]
    bite = MeleeWeapon(
        key=VENOMOUS_BITE,
        name=gettext("Venomous bite"),
        size=Size.SMALL.value,
        piercing=True,
        condition="envenomed",
    )
    armours = [
        Armour(key=key, name=gettext(name), physical=physical, energy=energy, mental=mental)
        for key, (name, physical, energy, mental) in ARMOURS.items()
    ]
    items = [*melee, bite, *firearms, *energy, *grenades, *psychic, *armours]
    for item in items:
        item.price = PRICES.get(item.key)
    return items
