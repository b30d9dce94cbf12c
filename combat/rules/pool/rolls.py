"""Rolling the pools, and finding who has won what."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import checks, exchange
from combat.rules.pool.plans import Trial
from combat.rules.pool.state import Claim, Fighter, Phase, Readiness, Reading, State, Throw, Tie
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import FIGHT, REFLEXES
from combat.rules.seam import Outcome, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, Roll, Step, Term, step


def pool_name(fighter_id: int) -> str:
    """The name under which a fighter's pool is typed in."""
    return f"pool-{fighter_id}"


def initiative_name(fighter_id: int) -> str:
    return f"initiative-{fighter_id}"


def yet_to_roll(state: State) -> list[int]:
    engaged = state.engagements()
    return [each.id for each in state.fighters if each.id in engaged and each.throw is None]


def unclaimed(state: State, dice: Dice) -> list[int]:
    """List the fighters that the GM rolls for.

    These are all who have yet to roll, except those who chose to roll for themselves and have no
    dice typed in.
    """
    own = {each.id for each in state.fighters if each.readiness is Readiness.READY}
    rollers = [id for id in yet_to_roll(state) if id not in own or _is_typed(pool_name(id), dice)]
    if not rollers:
        raise IllegalAction("roll.all_claimed")
    return rollers


def _is_typed(name: str, dice: Dice) -> bool:
    return bool(dice.typed(name) or dice.typed(checks.count_name(name)))


def roll(state: State, rollers: Collection[int], tables: Tables, dice: Dice) -> Outcome[State]:
    fighters, engaged = state.by_id(), state.engagements()
    rolled, events = [], []
    for fighter_id in rollers:
        foes = [fighters[foe] for foe in engaged[fighter_id]]
        fighter, event = _roll_one(state, fighters[fighter_id], foes, tables, dice)
        rolled.append(fighter)
        events.append(event)
    return Outcome(with_fighters(state, *rolled), tuple(events))


def _roll_one(
    state: State, fighter: Fighter, foes: Sequence[Fighter], tables: Tables, dice: Dice
) -> tuple[Fighter, Event]:
    expected = exchange.readings(state, fighter, foes, tables)
    name = pool_name(fighter.id)
    if dice.typed(checks.count_name(name)) and not exchange.count_will_do(expected):
        raise IllegalAction("successes.ambiguous", fighter=who(fighter))
    size = max(reading.dice for reading in expected)
    thrown = checks.roll_pool(name, size, expected[0].threshold, fighter.id, dice)
    read = [
        replace(each, successes=exchange.successes(thrown.faces[: each.dice], each.threshold))
        if thrown.faces
        else replace(each, successes=thrown.total)
        for each in expected
    ]
    # Highlight the dice that succeed against the first foe, who is the fighter's own target.
    if thrown.marked:
        counted = tuple([index for index in thrown.marked if index < read[0].dice])
        thrown = replace(thrown, marked=counted, total=len(counted))

    steps = explain_pool(fighter, len(foes), tables)
    for foe, reading in zip(foes, read, strict=True):
        steps += explain_reading(state, fighter, foe, tables)
        steps.append(_successes(fighter, foe, reading))
    headline = step("rolled", rolls=(thrown,), fighter=who(fighter), successes=thrown.total)
    return replace(fighter, throw=Throw(thrown.faces, tuple(read))), Event(headline, tuple(steps))


def explain_pool(fighter: Fighter, foes: int, tables: Tables) -> list[Step]:
    return checks.explain_pool(
        fighter,
        exchange.fighting_pool(fighter, foes, tables),
        exchange.characteristic_in_use(fighter, tables),
        exchange.skill_in_use(fighter, tables),
        tables,
    )


def explain_reading(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> list[Step]:
    pair, mine = state.pair(fighter.id, foe.id, tables), (fighter.id,)
    skill = exchange.skill_in_use(fighter, tables)
    own, theirs = fighter.sheet.level(skill), foe.sheet.level(skill)
    plain = exchange.threshold(skill != FIGHT, own, theirs)
    steps = [
        step(
            "threshold",
            Origin.TEXT,
            reveals=(fighter.id, foe.id),
            skill=tables.name_of_skill(skill),
            own=own,
            other=theirs,
            threshold=plain,
        )
    ]
    if exchange.is_raised(fighter, pair.distance, tables):
        needed = exchange.threshold_against(fighter, foe, pair.distance, tables)
        if fighter.ruling.raised:
            steps.append(step("threshold.ruled", Origin.TEXT, reveals=mine, threshold=needed))
        else:
            steps.append(
                step(
                    "threshold.distance",
                    Origin.HOUSE,
                    reveals=mine,
                    weapon=fighter.weapon(tables).named,
                    distance=Term(pair.distance),
                    threshold=needed,
                )
            )
        if needed == plain:
            steps.append(step("threshold.capped", Origin.COMPANION, reveals=mine))
    if extra := exchange.advantage_dice(fighter, foe, pair, tables):
        steps.append(step("pool.advantage", Origin.HOUSE, reveals=mine, foe=who(foe), change=extra))
    return steps


def _successes(fighter: Fighter, foe: Fighter, reading: Reading) -> Step:
    return step(
        "successes",
        Origin.TEXT,
        reveals=(fighter.id,),
        foe=who(foe),
        dice=reading.dice,
        threshold=reading.threshold,
        successes=reading.successes,
    )


def compare(state: State, tables: Tables, dice: Dice) -> Outcome[State]:
    """Compare the rolls of every pair of opponents, and start the spending phase."""
    fighters = state.by_id()
    claims, ties = [], []
    events: list[Event] = []
    for fighter in fighters.values():
        if fighter.target is None:
            continue
        foe = fighters[fighter.target]
        mutual = foe.target == fighter.id
        own, other = _against(fighter, foe), _against(foe, fighter)
        # Two fighters who target each other come up twice in this loop. Handle them once.
        if mutual and (own, foe.id) < (other, fighter.id):
            continue
        events.append(_verdict(fighter, foe, own, other))
        if own > other:
            claims.append(Claim(fighter.id, foe.id, own - other))
        elif mutual and own:
            if exchange.initiative(state, fighter, foe, tables) is None:
                contest = roll_initiative(state, fighter, foe, tables, dice)
                state = contest.state
                events += contest.events
            if holder := exchange.initiative(state, fighter, foe, tables):
                ties.append(Tie(holder, foe.id if holder == fighter.id else fighter.id, own))
    state = replace(state, phase=Phase.SPEND, claims=tuple(claims), ties=tuple(ties))
    return Outcome(state, tuple(events))


def _against(fighter: Fighter, foe: Fighter) -> int:
    return fighter.throw.against(foe.id) if fighter.throw else 0


def _verdict(fighter: Fighter, foe: Fighter, own: int, other: int) -> Event:
    if own < other:
        key, origin = "exchange.held_off", Origin.HOUSE
    else:
        key, origin = "exchange.won" if own > other else "exchange.tied", Origin.TEXT
    return Event(
        step(
            key,
            origin,
            fighter=who(fighter),
            foe=who(foe),
            own=own,
            other=other,
            margin=own - other,
        )
    )


def roll_initiative(
    state: State, fighter: Fighter, foe: Fighter, tables: Tables, dice: Dice
) -> Outcome[State]:
    """Both roll Reflexes plus the skill in use. More successes wins, and a tie changes nothing."""
    steps: list[Step] = []
    thrown: list[Roll] = []
    for each in (fighter, foe):
        skill = exchange.skill_in_use(each, tables)
        trial = Trial(REFLEXES, tables.exchange.initiative_difficulty, skill)
        _, checked = checks.check(each, trial, tables, dice, initiative_name(each.id))
        steps += [
            *checked.steps,
            replace(checked.headline, origin=Origin.HOUSE, reveals=(each.id,)),
        ]
        thrown += checked.headline.rolls
    lead = thrown[0].total - thrown[1].total
    if lead < 0:
        fighter, foe = foe, fighter
    if lead:
        pair = state.pair(fighter.id, foe.id, tables)
        state = state.with_pair(replace(pair, initiative=fighter.id))
    key = "initiative.won" if lead else "initiative.tied"
    headline = step(key, Origin.COMPANION, reveals=PUBLIC, fighter=who(fighter), foe=who(foe))
    return Outcome(state, (Event(headline, tuple(steps)),))
