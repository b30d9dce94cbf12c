"""A check that anyone can try, in each system."""

from combat.rules.pool import plans
from combat.rules.three_d6 import checks
from combat.rules.three_d6.sheet import Characteristic

TRIALS = {
    "3d6": checks.Trial(Characteristic.INTUITION, 20),
    "megazoria": plans.Trial("reflexes", 4),
}
