"""Rolling the pools, and finding who has won what."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import checks, effects, exchange, shooting
from combat.rules.pool.plans import Trial
from combat.rules.pool.state import Claim, Fighter, Readiness, Reading, State, Throw, Tie
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import FIGHT, REFLEXES
from combat.rules.rollers import Roller
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import Arg, Event, IllegalAction, Origin, Roll, Step, Term, notice, step


def pool_name(fighter_id: int) -> str:
    """The name under which a fighter's pool is typed in."""
    return f"pool-{fighter_id}"


def initiative_name(fighter_id: int) -> str:
    return f"initiative-{fighter_id}"


def yet_to_roll(state: State) -> list[int]:
    engaged = state.engagements()
    return [
        each.id
        for each in state.fighters
        if each.throw is None and (each.id in engaged or (each.shot and each.shooting_at))
    ]


def roll(state: State, rollers: Collection[int], tables: Tables, dice: Dice) -> Outcome[State]:
    fighters, engaged = state.by_id(), state.engagements()
    rolled: list[Fighter] = []
    events: list[Event] = []
    for fighter_id in rollers:
        if fighter_id not in engaged:
            shot = shooting.roll(state, fighters[fighter_id], pool_name(fighter_id), tables, dice)
            state = shot.state
            events += shot.events
            continue
        foes = [fighters[foe] for foe in engaged[fighter_id]]
        fighter = fighters[fighter_id]
        throw, thrown = throw_pool(fighter, exchange.readings(state, fighter, foes, tables), dice)
        rolled.append(replace(fighter, throw=throw))
        if dice.watched:
            steps = explain_pool_against(fighter, foes, tables)
            for foe, reading in zip(foes, throw.readings, strict=True):
                steps += explain_reading(state, fighter, foe, tables)
                steps.append(explain_successes(fighter, foe, reading))
            events.append(checks.told_roll("rolled", fighter, thrown, steps))
    return Outcome(with_fighters(state, *rolled), tuple(events))


def roll_others(state: State, spared: set[int], tables: Tables, dice: Dice) -> Outcome[State]:
    """Roll all that was typed in, and whatever else isn't for one of the `spared` to roll."""
    held = shooting.evasions_awaited(state, tables)
    typed = [id for id in held if checks.is_typed(shooting.evasion_name(id), dice)]
    evaded = shooting.evade_shots(state, typed, tables, dice)
    state, due = evaded.state, []
    for id in yet_to_roll(state):
        has_dice = checks.is_typed(pool_name(id), dice)
        if id in held and id not in typed and held[id].reading.foe in spared:
            shooter: Fighter = find(state, id)
            # The app shoots once the evasion is in, unless there are real dice to wait for.
            readiness = Readiness.DECIDING if has_dice else shooter.when_ready
            if shooter.roller is Roller.APP:
                state = with_fighters(state, replace(shooter, readiness=readiness))
        elif has_dice or id not in spared:
            due.append(id)
    return evaded.then(roll(state, due, tables, dice))


def throw_pool(fighter: Fighter, expected: Sequence[Reading], dice: Dice) -> tuple[Throw, Roll]:
    """Roll a pool and read it against each foe. The `Roll` is for showing."""
    name = pool_name(fighter.id)
    if dice.typed(checks.count_name(name)) and not exchange.count_will_do(expected):
        raise IllegalAction("successes.ambiguous", fighter=who(fighter))
    size = max([reading.dice for reading in expected])
    thrown = checks.roll_pool(name, size, expected[0].threshold, fighter.id, dice)
    read = [exchange.read(each, thrown.faces, thrown.total) for each in expected]
    # Highlight the dice that succeed against the first foe, who is the fighter's own target.
    if thrown.marked and dice.watched:
        counted = tuple([index for index in thrown.marked if index < read[0].dice])
        thrown = replace(thrown, marked=counted, total=len(counted))
    return Throw(thrown.faces, tuple(read), thrown.typed), thrown


def explain_pool_against(fighter: Fighter, foes: Sequence[Fighter], tables: Tables) -> list[Step]:
    """Explain a fighter's pool, which is reflexes alone if all these foes surprise them."""
    if all(foe.surprises(fighter) for foe in foes):
        pool = exchange.surprised_pool(fighter, len(foes), tables)
        first, *rest = checks.explain_pool(fighter, pool, REFLEXES, "", tables)
        return [replace(first, origin=Origin.HOUSE), *rest]
    pool = exchange.fighting_pool(fighter, len(foes), tables)
    style = exchange.characteristic_in_use(fighter, tables), exchange.skill_in_use(fighter, tables)
    return checks.explain_pool(fighter, pool, *style, tables)


def explain_reading(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> list[Step]:
    pair, mine = state.pair(fighter.id, foe.id, tables), (fighter.id,)
    if foe.surprises(fighter):
        needed = tables.surprise.threshold
        return [step("threshold.surprised", Origin.HOUSE, reveals=mine, threshold=needed)]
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
    if raised := exchange.is_raised(fighter, pair.distance, tables):
        needed = effects.within_limits(plain + 1)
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
    steps += effects.explain_threshold(fighter, plain + raised)
    if extra := exchange.advantage_dice(fighter, foe, pair, tables):
        steps.append(step("pool.advantage", Origin.HOUSE, reveals=mine, foe=who(foe), change=extra))
    return steps


def explain_successes(fighter: Fighter, foe: Fighter, reading: Reading) -> Step:
    return step(
        "successes",
        Origin.TEXT,
        reveals=(fighter.id,),
        foe=who(foe),
        dice=reading.dice,
        threshold=reading.threshold,
        successes=reading.successes,
    )


def compare_pairs(
    state: State, attacks: Sequence[tuple[int, int]], tables: Tables, dice: Dice
) -> Outcome[State]:
    """Compare each of these fighters' rolls with their foe's, and add the claims and ties."""
    fighters = state.by_id()
    events: list[Event] = []
    # Winning against someone who surprises them only holds that foe off.
    attacks = [
        (id, foe)
        for id, foe in attacks
        if fighters[id].loosed or foe not in fighters or not fighters[foe].surprises(fighters[id])
    ]
    in_melee = {attack for attack in attacks if not fighters[attack[0]].loosed}
    for fighter_id, target in attacks:
        # A shot's target may have left the encounter since it was rolled.
        if target not in fighters:
            continue
        fighter, foe = fighters[fighter_id], fighters[target]
        mutual = {(foe.id, fighter.id), (fighter.id, foe.id)} <= in_melee
        own, other = fighter.against(foe.id), foe.against(fighter.id)
        if fighter.loosed:
            other = fighter.loosed.evaded
        # Two fighters who target each other come up twice in this loop. Handle them once.
        if mutual and (own, foe.id) < (other, fighter.id):
            continue
        if dice.watched:
            events.append(_verdict(fighter, foe, own, other))
        if own > other:
            state = replace(state, claims=(*state.claims, Claim(fighter.id, foe.id, own - other)))
        elif mutual and own and _might_go_all_in(state, (fighter, foe)):
            state = replace(state, doubts=(*state.doubts, Tie(fighter.id, foe.id, own)))
            held = exchange.initiative(state, fighter, foe, tables)
            if held or not _will_roll_by_hand((fighter, foe), dice):
                settled = settle_doubt(state, {fighter.id, foe.id}, tables, dice)
                state = settled.state
                events += settled.events
    return Outcome(state, tuple(events))


def _might_go_all_in(state: State, pair: Sequence[Fighter]) -> bool:
    """Whether the pair have no other targets, and one of them is able to go all in."""
    alone = not any(each.others or state.claim(each.id) for each in pair)
    return alone and any(map(effects.can_go_all_in, pair))


def _will_roll_by_hand(pair: Sequence[Fighter], dice: Dice) -> bool:
    """Whether real dice are to be expected for the initiative, and none have been typed yet."""
    if any(checks.is_typed(initiative_name(each.id), dice) for each in pair):
        return False
    has_own = any(each.roller is not Roller.APP for each in pair)
    return has_own or all(each.throw and each.throw.typed for each in pair)


def settle_doubt(state: State, pair: set[int], tables: Tables, dice: Dice) -> Outcome[State]:
    """Offer a tie to whoever holds the initiative. If neither does, they roll for it first."""
    doubt = next((each for each in state.doubts if {each.fighter, each.target} == pair), None)
    if doubt is None:
        raise IllegalAction("initiative.not_in_doubt")
    fighter, foe = find(state, doubt.fighter), find(state, doubt.target)
    contest = Outcome(state)
    if exchange.initiative(state, fighter, foe, tables) is None:
        contest = roll_initiative(state, fighter, foe, tables, dice)
    state = replace(contest.state, doubts=tuple([each for each in state.doubts if each != doubt]))
    if holder := exchange.initiative(state, fighter, foe, tables):
        tie = Tie(holder, foe.id if holder == fighter.id else fighter.id, doubt.successes)
        state = replace(state, ties=(*state.ties, tie))
    return Outcome(state, contest.events)


def _verdict(fighter: Fighter, foe: Fighter, own: int, other: int) -> Event:
    told: dict[str, Arg] = {"fighter": who(fighter), "foe": who(foe), "own": own, "other": other}
    if fighter.loosed:
        return Event(Step("shot.hits" if own > other else "shot.misses", Origin.HOUSE, told))
    told["margin"] = own - other
    if own < other:
        return Event(Step("exchange.held_off", Origin.HOUSE, told))
    return Event(Step("exchange.won" if own > other else "exchange.tied", Origin.TEXT, told))


def roll_initiative(
    state: State, fighter: Fighter, foe: Fighter, tables: Tables, dice: Dice
) -> Outcome[State]:
    """Roll for the initiative between two fighters.

    Both roll Reflexes plus the skill in use. More successes wins, and a tie changes nothing.
    """
    steps: list[Step] = []
    thrown: list[Roll] = []
    for each in (fighter, foe):
        skill = exchange.skill_in_use(each, tables)
        trial = Trial(REFLEXES, tables.exchange.initiative_difficulty, skill)
        _, checked = checks.check(each, trial, tables, dice, initiative_name(each.id))
        steps += *checked.steps, replace(checked.headline, origin=Origin.HOUSE, reveals=(each.id,))
        thrown += checked.headline.rolls
    lead = thrown[0].total - thrown[1].total
    if lead < 0:
        fighter, foe = foe, fighter
    if lead:
        pair = state.pair(fighter.id, foe.id, tables)
        state = state.with_pair(replace(pair, initiative=fighter.id))
    key = "initiative.won" if lead else "initiative.tied"
    return Outcome(
        state, (notice(key, Origin.COMPANION, *steps, fighter=who(fighter), foe=who(foe)),)
    )
