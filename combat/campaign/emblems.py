"""The emblem of a character who hasn't chosen one, from their body or their usual weapon."""

import re
from functools import lru_cache
from typing import Any

from characters.text import folded

# The first emblem with a word that is in the key or the name wins.
WORDS = {
    "blaster": "blaster laser",
    "grenade": "grenade granada",
    "pistol": "handgun pistol pistola revolver subfusil",
    "rifle": "rifle fusil shotgun escopeta assault asalto precision",
    "crossbow": "crossbow ballesta",
    "bow": "bow arco sling honda",
    "swords": "greatsword mandoble",
    "sword": "sword espada rapier estoque",
    "dagger": "dagger daga knife cuchillo",
    "sickle": "sickle hoz",
    "axe": "axe hacha",
    "mace": "mace maza cosh porra club garrote",
    "hammer": "maul mazo hammer martillo",
    "halberd": "halberd alabarda",
    "spear": "spear lanza javelin venablo harpoon arpon",
    "staff": "staff baston",
    "mind": "mind mental terror",
    "robot": "robot",
    "dragon": "wyvern",
    "bird": "winged eagle",
    "serpent": "serpent viper coils anillos",
    "horns": "horns cuernos boar",
    "wolf": "wolf bite mordisco",
    "paw": "legged claws garras bear rat",
}
_BY_WORD = {word: emblem for emblem, words in WORDS.items() for word in words.split()}


# Saves a tenth of drawing a board.
@lru_cache(maxsize=1024)
def emblem_named(text: str) -> str:
    """Return the emblem that some words suggest, or "" if none does."""
    found = {_BY_WORD.get(word) for word in re.findall("[a-z]+", folded(text))}
    return next((emblem for emblem in WORDS if emblem in found), "")


def usual_emblem(sheet: Any) -> str:
    weapon = next((each for each in sheet.weapons if each.key == sheet.wielded), None)
    by_weapon = weapon and (emblem_named(f"{weapon.key} {weapon.name}") or "sword")
    return emblem_named(getattr(sheet, "body", "")) or by_weapon or "fist"
