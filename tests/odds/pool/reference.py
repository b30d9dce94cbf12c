"""Parts of Megazoria written again from the rules' text, on icepool's dice and none of our code."""

import icepool

ZONES = {2: "leg", 3: "leg", 4: "leg", 5: "belly", 6: "arm", 7: "arm", 8: "arm", 9: "trunk"}
ZONES |= {10: "neck", 11: "head", 12: "head"}
MODIFIERS = {"neck": 2, "head": 1, "trunk": 1, "belly": 1, "arm": 0, "leg": 0}


def margin(dice, threshold, foe_dice, foe_threshold):
    return dice @ (icepool.d6 >= threshold) - foe_dice @ (icepool.d6 >= foe_threshold)


def sword_on_plate_and_round_shield(power, location, shield, armour):
    """A die of (points, out) for a blow aimed at the head, by someone of strength 3."""

    def wound(total, face, shield_roll, armour_roll):
        bypassed = armour_roll >= (5 if face <= 4 else 4)
        potency = 2 + 1 + power - 3 * (shield_roll <= 2) - 4 * (not bypassed)
        if potency <= 0:
            return 0, False
        zone = ZONES[total]
        result = potency + MODIFIERS[zone]
        points = 1 if result <= 2 else 2 if result <= 4 else 4
        return points, result >= 5 and zone not in ("arm", "leg")

    d6 = icepool.d6
    rolls = d6.highest(2 + location, 2), d6, d6.highest(1 + shield), d6.highest(1 + armour)
    return icepool.map(wound, *rolls)
