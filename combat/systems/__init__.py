from combat.systems.base import System
from combat.systems.pool import SYSTEM as MEGAZORIA
from combat.systems.three_d6 import SYSTEM as THREE_D6

SYSTEMS: dict[str, System] = {"3d6": THREE_D6, "megazoria": MEGAZORIA}
