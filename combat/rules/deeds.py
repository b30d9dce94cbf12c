"""What a fighter can do in place of attacking, as far as it is the same in every system.

Each system's `Fighter` has `helpers`, `grabbing`, `aided` and `tended_by`, and its `Tables` have
`deeds`. The system rolls the dice, and says when a deed may be tried.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from combat.rules import conditions, field, moving
from combat.rules.conditions import Condition
from combat.rules.seam import Outcome, Status, find, who, with_change, with_fighters
from combat.rules.steps import Event, Origin, Step, Value, notice

# The keys of the conditions that deeds put on and take off.
HELD, PRONE = "held", "prone"
TREATED = ("bleeding", "burning")


class Deed(StrEnum):
    HELP = "help"
    GRAB = "grab"
    KNOCK_DOWN = "knock_down"
    FIRST_AID = "first_aid"
    BREAK_FREE = "break_free"
    LET_GO = "let_go"


INFLICTED = {Deed.GRAB: HELD, Deed.KNOCK_DOWN: PRONE}


class Attempt(Value, frozen=True, tag="attempt"):
    """Try a deed. The `target` of breaking free is whoever holds the fighter."""

    fighter: int
    deed: Deed
    target: int


def told(key: str, fighter: Any, other: Any, /, *steps: Step) -> Event:
    """Tell, for all to read, what one fighter did to another."""
    return notice(key, Origin.HOUSE, *steps, fighter=who(fighter), other=who(other))


def is_within_a_walk(state: Any, fighter: int, other: int, speed: float) -> bool:
    """Whether the fighter can be within reach of the other this round, and still act."""
    there = walk_up(state, fighter, other, speed).state
    has_run = speed and moving.has_run(there, fighter, speed)
    return not (has_run or field.out_of_reach(there.field, fighter, other))


def walk_up(state: Any, fighter: int, other: int, speed: float) -> Outcome[Any]:
    pursuit = moving.Pursuit(fighter, other, speed)
    return moving.approach(state, pursuit) if speed else Outcome(state)


def help_refusal(helper: Any, friend: Any, tables: Any) -> str:
    """Return the key of the reason why this friend can't be helped, or else ""."""
    if friend.id == helper.id or friend.side != helper.side:
        return "help.no_friend"
    others = [id for id in friend.helpers if id != helper.id]
    return "help.enough" if len(others) >= tables.deeds.helpers else ""


def give_help(state: Any, helper: Any, friend: Any) -> Outcome[Any]:
    helped = replace(friend, helpers=(*friend.helpers, helper.id))
    return Outcome(with_fighters(state, helped), (told("helps", helper, friend),))


def aid_refusal(healer: Any, patient: Any, *, is_hurt: bool) -> str:
    """Return the key of the reason why this patient can't have first aid, or else "".

    `is_hurt` says whether it would do them any good, besides ending their conditions.
    """
    if patient.aided:
        return "aid.once"
    if healer.id in patient.tended_by:
        return "aid.tried"
    return "" if is_hurt or _treatable(patient) else "aid.needless"


def aid_failed(state: Any, healer: Any, patient: Any, *, final: bool) -> Outcome[Any]:
    """A failure is `final` after the fight, when trying again would cost nothing."""
    if final:
        state = with_fighters(state, replace(patient, tended_by=(*patient.tended_by, healer.id)))
    return Outcome(state, (told("aid.failed", healer, patient),))


def aid_given(state: Any, healer: Any, patient: Any, stable_health: Any) -> Outcome[Any]:
    """Treat a patient. `stable_health` is None unless they are dying."""
    treated = replace(patient, aided=True, health=stable_health or patient.health)
    ended = conditions.end(treated, _treatable(patient))
    stable = [told("aid.stabilised", healer, patient)] if stable_health else []
    events = told("aid.given", healer, patient), *ended.events, *stable
    return Outcome(with_fighters(state, ended.state), events)


def _treatable(patient: Any) -> list[Condition]:
    return [each for each in patient.conditions if each.key in TREATED]


def has(fighter: Any, key: str) -> bool:
    return conditions.listed(fighter.conditions, key) is not None


def wrestle(state: Any, id: int, foe: int, deed: Deed, rows: Iterable[Condition]) -> Outcome[Any]:
    """Have a fighter grab a foe or knock them down. The condition is the first such in `rows`."""
    if deed is Deed.GRAB:
        state = with_fighters(state, replace(find(state, id), grabbing=foe))
    return conditions.inflict(state, foe, conditions.listed(rows, INFLICTED[deed]))


def wrestling_refusal(fighter: Any, foe: Any, deed: Deed, *, is_too_big: bool) -> str:
    """Return the key of the reason why this foe can't be grabbed or knocked down, or else ""."""
    if deed is Deed.GRAB and fighter.grabbing:
        return "hold.hands_full"
    if has(foe, INFLICTED[deed]):
        return "hold.already" if deed is Deed.GRAB else "down.already"
    return "deed.too_big" if is_too_big else ""


def holder_of(state: Any, id: int) -> Any:
    """Return whoever has grabbed this fighter, or None."""
    return next((each for each in state.fighters if each.grabbing == id), None)


def release(state: Any, grabber: Any) -> Outcome[Any]:
    """End a hold. Its victim is no longer Held, unless someone else holds them too."""
    state = with_fighters(state, replace(find(state, grabber.id), grabbing=None))
    victim = next((each for each in state.fighters if each.id == grabber.grabbing), None)
    if victim is None or holder_of(state, victim.id):
        return Outcome(state)
    return with_change(
        state, conditions.end(victim, [e for e in victim.conditions if e.key == HELD])
    )


def let_go(state: Any, grabber: Any) -> Outcome[Any]:
    return release(state, grabber).after(told("lets_go", grabber, find(state, grabber.grabbing)))


def without_lost_holds(state: Any, is_fighting: Callable[[Any], bool]) -> Outcome[Any]:
    """End each hold that can't be kept: one of the two is out or away, or the GM has ended Held."""
    done = Outcome(state)
    for grabber in [each for each in state.fighters if each.grabbing]:
        victim = next((each for each in done.state.fighters if each.id == grabber.grabbing), None)
        is_held = victim and is_fighting(grabber) and is_fighting(victim) and has(victim, HELD)
        if not is_held or field.out_of_reach(state.field, grabber.id, grabber.grabbing):
            done = done.then(release(done.state, grabber))
    return done


def is_present(fighter: Any) -> bool:
    """Whether anything can still be done to the fighter, or for them."""
    return fighter.status not in (Status.DEAD, Status.FLED)
