from msgspec.structs import replace

from combat.rules.pool import STOCK
from combat.rules.pool.tables import Bypass, Fatigue, Grade, Harm, Location, ZoneRule
from combat.rules.pool.words import Consequence, Distance, Zone

# Every table that bears on a fight is changed, some of them perversely.
EDITED = replace(
    STOCK,
    exchange=replace(
        STOCK.exchange, starting_distance=Distance.LONG, advantage_dice=2, dice_per_extra_foe=2
    ),
    unarmed=replace(STOCK.unarmed, potency=1),
    locations=(
        Location(4, Zone.HEAD),
        Location(6, Zone.WEAPON_ARM),
        Location(7, Zone.TRUNK),
        Location(9, Zone.LEAD_LEG),
        Location(11, Zone.OFF_ARM),
        Location(12, Zone.HEAD),
    ),
    zones=replace(STOCK.zones, trunk=ZoneRule(-1, limb=False, critical=Consequence.DROPS_WEAPON)),
    designs=replace(STOCK.designs, mail=Bypass(3, None, 6)),
    wounds=replace(STOCK.wounds, serious=Grade(2, 3), critical=Grade(4, 1), mortal=Grade(8, 5)),
    harm=Harm(strength_divisor=3, points_per_die=3, out_per_endurance=1, out_plus=4),
    fatigue=Fatigue(per_round=2, die_per_endurance=3, spent_per_endurance=6, tiring=5),
)
