"""The stock 3d6 rules written again from their text, on icepool's dice and none of our code."""

from math import ceil

import icepool

SIZES = {"unarmed": 0, "small": 2, "one_handed": 3, "two_handed": 4}
HALVES = {"piercing": (3, 1), "cutting": (2, 2), "blunt": (1, 3)}


def melee(lead, physique_lead, size, kind, armour, natural):
    """A die of (life, stun) after soak, for an attacker whose VAC is `lead` above the VDC."""
    bonus = SIZES[size] + ceil(abs(physique_lead) / 6) * (1 if physique_lead > 0 else -1)

    def damage(margin):
        if margin <= 0:
            return 0, 0
        life = ceil(max(ceil(margin / 10) + bonus, 0) * HALVES[kind][0] / 2)
        stun = ceil(max(ceil(margin / 5) + bonus, 0) * HALVES[kind][1] / 2)
        return max(life - armour, 0), max(stun - armour - natural, 0)

    return (3 @ icepool.d6 + lead - 3 @ icepool.d6).map(damage)


def ranged(lead, life, stun, armour, natural):
    def damage(margin):
        if margin <= 0:
            return 0, 0
        dealt = ceil(margin / 10) + life, ceil(margin / 5) + stun
        return max(dealt[0] - armour, 0), max(dealt[1] - armour - natural, 0)

    return (3 @ icepool.d6 + lead).map(damage)


def first_wins(first_blow, second_blow, life, stun):
    """The chance that whoever strikes first wins, by a chain over both fighters' health."""

    def play_round(health, first, second):
        if 0 in health:
            return health
        life_1, stun_1, life_2, stun_2 = health
        life_2, stun_2 = life_2 - first[0], stun_2 - first[1]
        if min(life_2, stun_2) <= 0:
            return 1, 1, 0, 0
        life_1, stun_1 = life_1 - second[0], stun_1 - second[1]
        return (0, 0, 1, 1) if min(life_1, stun_1) <= 0 else (life_1, stun_1, life_2, stun_2)

    start = icepool.Die([(life, stun, life, stun)])
    end = start.map(play_round, first_blow, second_blow, star=False, repeat="inf")
    return end.probability((1, 1, 0, 0))
