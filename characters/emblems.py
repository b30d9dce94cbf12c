"""The emblems that stand for a character who has no portrait. The build keeps only these glyphs."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Emblem(NamedTuple):
    glyph: str
    label: StrOrPromise


# Sheets and archives store these keys.
EMBLEMS = {
    "sword": Emblem("\ue946", pgettext_lazy("emblem", "Sword")),
    "swords": Emblem("\ue97d", pgettext_lazy("emblem", "Crossed swords")),
    "dagger": Emblem("\uea65", pgettext_lazy("emblem", "Dagger")),
    "sickle": Emblem("\uea9d", pgettext_lazy("emblem", "Sickle")),
    "axe": Emblem("\ue91c", pgettext_lazy("emblem", "Axe")),
    "mace": Emblem("\ueab1", pgettext_lazy("emblem", "Mace")),
    "hammer": Emblem("\ue9cc", pgettext_lazy("emblem", "Hammer")),
    "spear": Emblem("\ue919", pgettext_lazy("emblem", "Spear")),
    "halberd": Emblem("\ue9ec", pgettext_lazy("emblem", "Halberd")),
    "staff": Emblem("\ue984", pgettext_lazy("emblem", "Staff")),
    "bow": Emblem("\ue90d", pgettext_lazy("emblem", "Bow")),
    "crossbow": Emblem("\ue978", pgettext_lazy("emblem", "Crossbow")),
    "fist": Emblem("\uea48", pgettext_lazy("emblem", "Bare hands")),
    "shield": Emblem("\uea87", pgettext_lazy("emblem", "Shield")),
    "helmet": Emblem("\uea1a", pgettext_lazy("emblem", "Helmet")),
    "armour": Emblem("\ueae0", pgettext_lazy("emblem", "Armour")),
    "boot": Emblem("\ue93c", pgettext_lazy("emblem", "Boot")),
    "hood": Emblem("\uea03", pgettext_lazy("emblem", "Hood")),
    "crown": Emblem("\ue97f", pgettext_lazy("emblem", "Crown")),
    "potion": Emblem("\uea72", pgettext_lazy("emblem", "Potion")),
    "book": Emblem("\ue93a", pgettext_lazy("emblem", "Book")),
    "pistol": Emblem("\uea81", pgettext_lazy("emblem", "Pistol")),
    "rifle": Emblem("\uea46", pgettext_lazy("emblem", "Rifle")),
    "blaster": Emblem("\ue932", pgettext_lazy("emblem", "Blaster")),
    "grenade": Emblem("\ue9e8", pgettext_lazy("emblem", "Grenade")),
    "wrench": Emblem("\ueaea", pgettext_lazy("emblem", "Wrench")),
    "robot": Emblem("\uea85", pgettext_lazy("emblem", "Robot")),
    "mind": Emblem("\uea55", pgettext_lazy("emblem", "Mind")),
    "wolf": Emblem("\ueae7", pgettext_lazy("emblem", "Wolf")),
    "paw": Emblem("\uea58", pgettext_lazy("emblem", "Paw")),
    "horns": Emblem("\uea05", pgettext_lazy("emblem", "Horns")),
    "bird": Emblem("\uea7a", pgettext_lazy("emblem", "Bird")),
    "serpent": Emblem("\ueaa5", pgettext_lazy("emblem", "Serpent")),
    "dragon": Emblem("\ueaeb", pgettext_lazy("emblem", "Dragon")),
    "spider": Emblem("\ueaaf", pgettext_lazy("emblem", "Spider")),
    "skull": Emblem("\ueaa1", pgettext_lazy("emblem", "Skull")),
}
