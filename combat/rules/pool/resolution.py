"""Carry out the plans of a round.

They are simultaneous: each is rolled against the fighters as they were before any of them.
"""

from msgspec.structs import replace

from combat.rules import conditions, deeds
from combat.rules.dice import Dice
from combat.rules.pool import blows, checks, exchange, fighters, movement, strikes
from combat.rules.pool.plans import Disarm, Domination, Manoeuvre, Plan
from combat.rules.pool.spending import STEPS, as_striker, striking_weapon
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import CONDITIONS, Tables
from combat.rules.pool.words import Distance
from combat.rules.seam import Outcome, find, who, with_change, with_fighters
from combat.rules.steps import Arg, Event, Origin, Step, Term, notice, step


def check_name(fighter_id: int | str, index: int) -> str:
    """The name under which the check for a domination is typed in."""
    return f"check-{fighter_id}-{index}"


def disarm_name(fighter_id: int | str, index: int) -> str:
    return f"disarm-{fighter_id}-{index}"


def carry_out(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    began, before = state, state.by_id()
    # A characteristic imposed by a foe lasts only for the round that is ending.
    state = with_fighters(state, *[replace(e, imposed="") for e in state.fighters if e.imposed])
    events: list[Event] = []
    for claim in state.claims:
        if claim.dice:
            # What the GM has typed for the same roll comes first.
            count = checks.count_name("")
            own = {
                n: text
                for n, text in claim.dice
                if not checks.is_typed(n.removesuffix(count), dice)
            }
            dice.offer(own, claim.fighter)
        fighter = exchange.on_their_ground(began, before[claim.fighter], claim.target)
        spend = _Spending(state, fighter, before[claim.target], state.roller(claim), tables, dice)
        spend.carry_out(claim.plan or Plan())
        state = spend.state
        events += spend.events
    return Outcome(state, tuple(events))


class _Spending:
    """Carries out one plan. It updates `state`, and leaves `fighter` and `foe` as they were."""

    def __init__(
        self, state: State, fighter: Fighter, foe: Fighter, roller: str, tables: Tables, dice: Dice
    ) -> None:
        self.state, self.fighter, self.foe = state, fighter, foe
        self.roller, self.tables, self.dice = roller, tables, dice
        self.events: list[Event] = []

    def carry_out(self, plan: Plan) -> None:
        done = []
        # A grab comes after the steps that bring the two to grapple distance.
        ordered = sorted(enumerate(plan.dominations), key=lambda e: e[1].move is Manoeuvre.GRAB)
        for index, domination in ordered:
            if self.passes(index, domination):
                self.dominate(domination)
                done.append(domination)
        for index, disarm in enumerate(plan.disarms):
            if self.disarms(index, disarm):
                break
        self.strike(replace(plan, dominations=tuple(done)), plan)

    def passes(self, index: int, domination: Domination) -> bool:
        if domination.check is None:
            return True
        name = check_name(self.roller, index)
        passed, event = checks.check(self.fighter, domination.check, self.tables, self.dice, name)
        self.events.append(event)
        if not passed:
            self.tell("dominate.failed", Origin.HOUSE, move=Term(domination.move))
        return passed > 0

    def dominate(self, domination: Domination) -> None:
        tables, move, detail = self.tables, domination.move, domination.detail
        held_by = exchange.initiative(self.state, self.fighter, self.foe, tables)
        pair = self.state.pair(self.fighter.id, self.foe.id, tables)
        pair = replace(pair, initiative=self.fighter.id)
        fighter, foe = find(self.state, self.fighter.id), find(self.state, self.foe.id)
        args: dict[str, Arg] = {}
        match move:
            case Manoeuvre.CLOSE_IN | Manoeuvre.BACK_OFF:
                pair = replace(pair, distance=pair.distance.moved(STEPS[move]))
                args = {"distance": Term(pair.distance)}
            case Manoeuvre.POSITION:
                pair = replace(pair, advantage=fighter.id)
            case Manoeuvre.IMPOSE:
                foe = replace(foe, imposed=detail)
                args = {"characteristic": tables.name_of_characteristic(detail)}
            case Manoeuvre.SPOOK:
                foe = replace(foe, mounted=False)
            case Manoeuvre.TIRE:
                foe = fighters.tire(foe, tables.fatigue.tiring)
                args = {"amount": tables.fatigue.tiring}
            case Manoeuvre.PICK_UP:
                fighter = fighters.pick_up(fighter, detail, tables)
            case Manoeuvre.STAND_UP:
                fighter = conditions.stand_up(fighter).state
            case Manoeuvre.BREAK_AWAY:
                self.state = movement.break_away(self.state, fighter, foe, tables)
            case Manoeuvre.OTHER:
                args = {"words": detail}
        self.state = with_fighters(self.state.with_pair(pair), fighter, foe)
        origin = Origin.TEXT if move in (*STEPS, Manoeuvre.OTHER) else Origin.HOUSE
        if move is Manoeuvre.GRAB and pair.distance is not Distance.GRAPPLE:
            self.tell("dominate.failed", Origin.HOUSE, move=Term(move))
        else:
            self.tell(f"dominate.{move}", origin, **args)
            self.wrestle(move)
        if held_by != fighter.id:
            self.tell("initiative.taken", Origin.COMPANION)

    def wrestle(self, move: Manoeuvre) -> None:
        """Put on or take off the conditions of a grab, a knocking down or a breaking free."""
        if move in (Manoeuvre.GRAB, Manoeuvre.KNOCK_DOWN):
            rows = *self.tables.conditions, *CONDITIONS
            self.take(
                deeds.wrestle(self.state, self.fighter.id, self.foe.id, deeds.Deed(move), rows)
            )
        elif move is Manoeuvre.BREAK_FREE:
            while holder := deeds.holder_of(self.state, self.fighter.id):
                self.take(deeds.release(self.state, holder))

    def disarms(self, index: int, disarm: Disarm) -> bool:
        weapon = self.foe.weapon(self.tables)
        needed = blows.resistance(weapon, disarm) or 0
        roll = self.dice.roll(disarm_name(self.roller, index), 1, by=self.fighter.id)
        total = roll.total + disarm.improvements
        key = "break" if disarm.breaking else "take"
        sum_up = step(
            f"{key}.sum",
            Origin.HOUSE,
            rolls=(roll,),
            reveals=(self.foe.id,),
            roll=roll.total,
            improvements=disarm.improvements,
            total=total,
            weapon=weapon.named,
            needed=needed,
        )
        self.tell(f"{key}.done" if total >= needed else f"{key}.failed", None, sum_up)
        if total >= needed:
            foe = find(self.state, self.foe.id)
            foe = fighters.lose(foe, weapon.key, self.tables, broken=disarm.breaking)
            self.state = with_fighters(self.state, foe)
        return total >= needed

    def strike(self, achieved: Plan, intended: Plan) -> None:
        tables, dice = self.tables, self.dice
        weapon = striking_weapon(self.fighter, achieved, tables)
        as_intended = weapon == striking_weapon(self.fighter, intended, tables)
        spooked = any(each.move is Manoeuvre.SPOOK for each in achieved.dominations)
        height = exchange.height(
            as_striker(self.fighter, achieved), self.foe.mounted and not spooked
        )
        carried = conditions.listed(tables.conditions, weapon.condition)
        for index, planned in enumerate(achieved.hits):
            hit = planned if as_intended else replace(planned, face=None)
            name = strikes.hit_name(self.roller, index)
            if self.fighter.loosed:
                blow, steps = strikes.fly(name, self.fighter, hit, height)
            else:
                blow, steps = strikes.swing(name, self.fighter, weapon, hit, height, tables, dice)
            landing = strikes.land(blow, self.foe, tables, dice)
            foe = find(self.state, self.foe.id)
            if dice.watched:
                landing = replace(landing, steps=steps + landing.steps)
                self.take(
                    with_change(self.state, strikes.suffer(foe, landing, self.fighter, tables))
                )
            elif landing.wound:
                self.state = with_fighters(self.state, strikes.wounded(foe, landing.wound, tables))
            if carried and landing.wound:
                self.take(conditions.inflict(self.state, foe.id, carried))
                carried = None

    def take(self, outcome: Outcome[State]) -> None:
        self.state = outcome.state
        self.events += outcome.events

    def tell(self, key: str, origin: Origin | None, /, *steps: Step, **args: Arg) -> None:
        told = notice(key, origin, *steps, fighter=who(self.fighter), foe=who(self.foe), **args)
        self.events.append(told)
