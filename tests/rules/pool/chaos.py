"""Any action at all, legal or not, for the property tests."""

from combat.rules import pool
from combat.rules.cover import Cover
from combat.rules.field import Point
from combat.rules.moving import Move
from combat.rules.pool import actions
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.state import Readiness, Ruling
from combat.rules.pool.words import Distance, Height, Kind, Zone


def any_plan(fighter, rng):
    def some(make):
        return tuple(make() for _ in range(rng.choice([0, 0, 1, 1, 2])))

    def extra():
        return rng.choice([0, 0, 0, 1, 2])

    def domination():
        check = rng.choice([None, None, Trial("agility", rng.randint(2, 6))])
        return Domination(
            rng.choice(list(Manoeuvre)), rng.choice(["will", *fighter.dropped]), check
        )

    def hit():
        face = rng.choice([None, None, 0, 1])
        return Hit(extra(), extra(), extra(), extra(), face, rng.choice([*Zone, "serpent.tail"]))

    return Plan(some(domination), some(lambda: Disarm(rng.random() < 0.5, extra())), some(hit))


def any_action(state, tables, rng):
    choices = pool.choices(state, tables)
    due = [each for each in state.fighters if each.id in choices.waiting]
    actor, other = rng.choice(due or state.fighters), rng.choice(state.fighters).id
    if state.claim(actor.id) and rng.random() < 0.8:
        against = rng.choice([None, rng.choice(state.claims_of(actor.id)).target])
        return actions.Spend(actor.id, any_plan(actor, rng), rng.random() < 0.2, against)
    if state.tie(actor.id) and rng.random() < 0.8:
        return actions.AllIn(actor.id, rng.randint(0, 3))
    if choices.default and rng.random() < 0.5:
        return rng.choice([choices.default, choices.default, *choices.waiting.values()])

    def maybe(*options):
        return rng.choice([None, *options])

    weapon = rng.choice(["unarmed", *(each.key for each in actor.sheet.weapons)])
    skill, readiness = rng.choice(["fight", "sword"]), rng.choice(list(Readiness))
    third = rng.choice(state.fighters).id
    shot = "dexterity", rng.choice(["shoot", "throw"]), weapon
    overruled = maybe(2.0, 12.5, 500.0), maybe(None, *Cover), rng.random() < 0.2
    ruling = Ruling(
        maybe(True, False),
        maybe(True, False),
        maybe("will") or "",
        rng.randint(-3, 3),
        maybe(*Height),
    )
    return rng.choice(
        [
            actions.Declare(actor.id, maybe(other, other), "agility", skill, weapon, readiness),
            actions.Declare(actor.id, other, "agility", "fight", weapon, others=(third,)),
            actions.Declare(actor.id, other, "agility", "fight", weapon, within_reach=True),
            actions.Evade(other),
            *(pool.Attempt(actor.id, rng.choice(list(pool.Deed)), other) for _ in range(4)),
            pool.ProposeStunt(actor.id, rng.choice(["", "I tip the cart"])),
            actions.Stunt(
                actor.id,
                "I tip the cart",
                (other, third),
                push=rng.choice([0, 0, -4, 4]),
                cover=maybe(*Cover),
                check=maybe(Trial("strength", 4)),
                potency=rng.randint(0, 3),
                condition=maybe(*tables.conditions),
            ),
            actions.Declare(
                actor.id, maybe(other, other), *shot, readiness, None, True, *overruled
            ),
            Move(actor.id, Point(float(rng.randint(-9, 9)), float(rng.randint(-9, 9)))),
            actions.MendRoll(other),
            actions.CallForRolls(),
            actions.RollPool(actor.id),
            actions.Resolve(),
            actions.Rule(other, ruling, rng.random() < 0.5, rng.randint(0, 20), rng.random() < 0.3),
            actions.ImposeOnAll(rng.choice(["", "endurance"])),
            actions.SetPair(
                actor.id, other, rng.choice(list(Distance)), maybe(other), maybe(other)
            ),
            actions.SetPair(actor.id, other, Distance.MEDIUM, roll_initiative=True),
            actions.OpenHostilities(actor.side),
            actions.DirectBlow(other, rng.choice(list(Kind)), rng.randint(1, 6)),
            actions.Check(other, Trial("will", rng.randint(2, 6), skill)),
        ]
    )
