"""Any action at all, legal or not, for the property tests."""

from msgspec.structs import replace

from combat.rules.field import Point
from combat.rules.three_d6 import STOCK, Attempt, Characteristic, Cover, Deed, ProposeStunt, actions
from combat.rules.three_d6.tables import DamageType, Kind
from tests.rules.three_d6 import cast

WEAPONS = [cast.KNIFE, cast.SWORD, cast.MAUL, cast.PISTOL, cast.BLASTER, cast.CANNON]
WEAPONS += [cast.GRENADE, cast.GAS, replace(cast.PISTOL, key="flintlock", shots=1)]
WEAPONS += [replace(cast.PISTOL, key="terror", reach=16, ignores_cover=True)]
WEAPONS += [replace(cast.MAUL, key="cosh", condition="stunned")]


def any_action(state, rng):
    actor = state.current if state.current and rng.random() < 0.8 else rng.choice(state.fighters)
    other, free = rng.choice(state.fighters).id, rng.random() < 0.5
    weapon = rng.choice([actor.in_hand, "unarmed", rng.choice(WEAPONS).key])
    kind, amount = rng.choice([None, *Kind]), rng.randint(0, 15)
    return rng.choice(
        [
            actions.Attack(actor.id, other, weapon, kind, amount * 2.5, amount - 5, free),
            actions.ChangeWeapon(actor.id, weapon, free),
            actions.Check(actor.id, amount, free=free),
            actions.Attack(actor.id, other, weapon, None, None, 0, free, None, (actor.id,)),
            actions.Attack(actor.id, 0, weapon, metres=None, at=Point(amount, 2)),
            actions.Attack(actor.id, other, weapon, kind, within_reach=True),
            actions.Aim(actor.id, other),
            actions.Reload(actor.id),
            actions.StandUp(actor.id),
            actions.Pass(actor.id),
            *(Attempt(actor.id, rng.choice(list(Deed)), other) for _ in range(4)),
            ProposeStunt(actor.id, rng.choice(["", "I tip the cart"])),
            actions.Stunt(
                actor.id,
                "I tip the cart",
                (other, rng.choice(state.fighters).id),
                push=rng.choice([0, 0, -4, 4]),
                cover=rng.choice([None, *Cover]),
                check=rng.choice([None, actions.Trial(Characteristic.STRENGTH, amount + 10)]),
                stun=amount,
                condition=rng.choice([None, *STOCK.conditions]),
            ),
            actions.DirectDamage((other,), amount, amount, rng.choice(list(DamageType))),
            actions.Reorder(other, amount // 3),
        ]
    )
