"""The equipment that a new 3d6 campaign starts with."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as N_

from combat.models import Armour, Item, MeleeWeapon, RangedWeapon
from combat.rules.three_d6.tables import Kind, Size

PIERCING, CUTTING, BLUNT = Kind

MELEE = {
    "dagger": (N_("Dagger"), Size.SMALL, [PIERCING]),
    "knife": (N_("Knife"), Size.SMALL, [PIERCING, CUTTING]),
    "sickle": (N_("Sickle"), Size.SMALL, [CUTTING]),
    "cosh": (N_("Cosh"), Size.SMALL, [BLUNT]),
    "rapier": (N_("Rapier"), Size.ONE_HANDED, [PIERCING]),
    "sword": (N_("Sword"), Size.ONE_HANDED, [PIERCING, CUTTING]),
    "axe": (N_("Axe"), Size.ONE_HANDED, [CUTTING]),
    "mace": (N_("Mace"), Size.ONE_HANDED, [BLUNT]),
    "spear": (N_("Spear"), Size.TWO_HANDED, [PIERCING]),
    "greatsword": (N_("Greatsword"), Size.TWO_HANDED, [CUTTING]),
    "halberd": (N_("Halberd"), Size.TWO_HANDED, [PIERCING, CUTTING, BLUNT]),
    "maul": (N_("Maul"), Size.TWO_HANDED, [BLUNT]),
}

# Life and stun, by class and calibre. No other pairing exists.
FIREARMS = {
    "handgun": {
        ".2x": (N_("Handgun or SMG .2x"), 3, 2),
        ".3x": (N_("Handgun or SMG .3x"), 5, 3),
        ".4x": (N_("Handgun or SMG .4x"), 6, 4),
        ".5x": (N_("Handgun or SMG .5x"), 8, 5),
    },
    "shotgun": {
        ".2x": (N_("Shotgun .2x"), 5, 3),
        ".1x": (N_("Shotgun .1x"), 6, 4),
    },
    "assault": {
        "5,x": (N_("Assault rifle 5,x"), 6, 4),
        "7,x": (N_("Assault rifle 7,x"), 9, 6),
        "1x,x": (N_("Assault rifle 1x,x"), 11, 7),
        "2x,x": (N_("Machine gun 2x,x"), 12, 8),
        "3x,x": (N_("Machine gun 3x,x"), 15, 10),
    },
    "precision": {
        "5,x": (N_("Precision rifle 5,x"), 9, 6),
        "7,x": (N_("Precision rifle 7,x"), 12, 8),
        "1x,x": (N_("Precision rifle 1x,x"), 14, 9),
        "2x,x": (N_("Precision rifle 2x,x"), 15, 10),
    },
}
CREW_SERVED = {("assault", "2x,x"), ("assault", "3x,x")}

ENERGY = {
    "laser-pistol": (N_("Laser pistol"), 3, 2),
    "laser-rifle": (N_("Laser rifle"), 6, 4),
    "laser-precision": (N_("Laser precision rifle"), 9, 6),
    "laser-machine-gun": (N_("Laser machine gun"), 12, 8),
    "blaster-pistol": (N_("Blaster pistol"), 2, 4),
    "blaster-rifle": (N_("Blaster rifle"), 4, 8),
    "blaster-precision": (N_("Blaster precision rifle"), 6, 12),
    "blaster-machine-gun": (N_("Blaster machine gun"), 8, 16),
}

ARMOURS = {
    "ancient-soft": (N_("Ancient non-metallic"), 1, 1, 0),
    "ancient-metal": (N_("Ancient metallic"), 2, 2, 0),
    "kevlar": (N_("Industrial kevlar"), 3, 1, 0),
    "ceramic": (N_("Industrial ceramic"), 4, 2, 0),
    "space-assault": (N_("Space assault"), 4, 3, 1),
    "space-combat": (N_("Space combat"), 3, 4, 1),
    "space-reinforced": (N_("Space reinforced"), 4, 4, 1),
    "modern-assault": (N_("Modern assault"), 5, 3, 1),
    "modern-combat": (N_("Modern combat"), 3, 5, 2),
    "modern-siege": (N_("Modern siege"), 5, 4, 2),
    "modern-reinforced": (N_("Modern reinforced"), 5, 5, 2),
}

NAMES = [row[0] for table in (MELEE, *FIREARMS.values(), ENERGY, ARMOURS) for row in table.values()]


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
        )
        for family, calibres in FIREARMS.items()
        for calibre, (name, life, stun) in calibres.items()
    ]
    energy = [
        RangedWeapon(key=key, name=gettext(name), life=life, stun=stun, damage_type="energy")
        for key, (name, life, stun) in ENERGY.items()
    ]
    armours = [
        Armour(key=key, name=gettext(name), physical=physical, energy=energy, mental=mental)
        for key, (name, physical, energy, mental) in ARMOURS.items()
    ]
    return [*melee, *firearms, *energy, *armours]
