"""The GM's actions that work in every system, such as adding fighters or starting the fight."""

from typing import Any

from msgspec.structs import replace

from combat.rules import conditions, lines, naming
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.scene import (
    MAX_CONDITIONS,
    MAX_CUE,
    MAX_FIGHTER_NAME,
    MAX_FIGHTERS,
    MAX_NOTE,
    MAX_SIDES,
    MAX_STEP,
    Casting,
    Cue,
    Phase,
    Reminder,
    Reveal,
    Role,
    Scene,
)
from combat.rules.seam import (
    Entrant,
    Outcome,
    Rules,
    Status,
    find,
    standing_sides,
    who,
    with_fighters,
)
from combat.rules.steps import Event, IllegalAction, Origin, Value, notice
from combat.rules.tactics import BreakingPoint, Tactic, breaking_point_of, tactic_of

Staged = Outcome[Scene[Any]]
_SET_WHILE_PREPARING = "lurking", "unseen", "ambushing", "cover", "tactic", "breaking_point", "cue"


class Direction(Value, frozen=True):
    """Base class for a GM's action that works in every system."""

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        """Apply this action to the scene, or raise `IllegalAction`."""
        raise NotImplementedError


class Remark(Direction, frozen=True):
    """Base class for a GM's action that doesn't make the choices that others are sending stale."""


class Join(Direction, frozen=True, tag="join"):
    """Add fighters. Those who are hidden lurk."""

    arrivals: tuple[tuple[Role, Entrant], ...]

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if len(scene.roles) + len(self.arrivals) > MAX_FIGHTERS:
            raise IllegalAction("join.full", limit=MAX_FIGHTERS)
        present = {role.character for role in scene.roles}
        roles, fighters = list(scene.roles), list(scene.state.fighters)
        for role, entrant in self.arrivals:
            if role.casting is not Casting.COPY and role.character in present:
                raise IllegalAction("join.twice", name=entrant.name)
            _require_side(scene, entrant.side)
            hidden = role.reveal is Reveal.HIDDEN
            roles.append(replace(role, provisional=hidden))
            fighters.append(replace(rules.enter(entrant, scene.tables), lurking=hidden))
        state = replace(scene.state, fighters=tuple(fighters))
        named = naming.with_distinct_names(replace(scene, roles=tuple(roles), state=state))
        named = lines.with_everyone_placed(named, [role.id for role, _ in self.arrivals])
        is_running = scene.phase is Phase.RUNNING
        events = [
            notice("arrives" if is_running and not each.lurking else "joined", fighter=who(each))
            for each in (find(named.state, role.id) for role, _ in self.arrivals)
        ]
        return settled(named, rules, dice, *events, *_renumbered(scene, named))


class Leave(Direction, frozen=True, tag="leave"):
    """Remove a fighter before the fight begins."""

    fighter: int

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if scene.phase is not Phase.PREPARED:
            raise IllegalAction("leave.too_late")
        leaver = find(scene.state, self.fighter)
        fighters = tuple(each for each in scene.state.fighters if each is not leaver)
        roles = tuple(role for role in scene.roles if role.id != leaver.id)
        field = scene.state.field and scene.state.field.without_token(leaver.id)
        scene = replace(
            scene, roles=roles, state=replace(scene.state, fighters=fighters, field=field)
        )
        scene = naming.with_distinct_names(scene)
        return settled(scene, rules, dice, notice("removed", fighter=who(leaver)))


class NameSides(Remark, frozen=True, tag="name_sides"):
    names: tuple[str, ...]

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if not 2 <= len(self.names) <= MAX_SIDES:
            raise IllegalAction("side.count", limit=MAX_SIDES)
        for fighter in scene.state.fighters:
            if fighter.side >= len(self.names):
                raise IllegalAction("side.in_use", side=scene.sides[fighter.side])
        shown = {
            fighter.side
            for fighter in scene.state.fighters
            if scene.role(fighter.id).reveal is not Reveal.HIDDEN
        }
        seen = any(self.names[side] != scene.sides[side] for side in shown)
        event = notice("sides" if seen else "sides.secret")
        surprised = scene.surprised if scene.surprised in range(len(self.names)) else None
        return Outcome(replace(scene, sides=self.names, surprised=surprised), (event,))


class ChangeSide(Direction, frozen=True, tag="change_side"):
    fighter: int
    side: int

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        _require_side(scene, self.side)
        fighter = replace(find(scene.state, self.fighter), side=self.side)
        event = notice("changed_side", fighter=who(fighter))
        return settled(_with_fighter(scene, fighter), rules, dice, event)


class Begin(Direction, frozen=True, tag="begin"):
    """Begin the fight. A side that is `surprised` neither moves nor attacks in the first round.

    With none given, it is the side that `SetSurprise` chose, if any.
    """

    surprised: int | None = None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        _require_prepared(scene)
        if len(standing_sides(rules, scene.state, scene.tables)) < 2:
            raise IllegalAction("begin.one_side")
        _require_side(scene, self.surprised)
        side = scene.surprised if self.surprised is None else self.surprised
        caught = taken_by_surprise(scene, side, rules)
        state = replace(with_fighters(scene.state, *caught), round=1)
        events = [notice("surprised", Origin.HOUSE, fighter=who(each)) for each in caught]
        scene = replace(scene, phase=Phase.RUNNING, state=state, surprised=None)
        return settled(scene, rules, dice, notice("begun"), *events)


class Close(Direction, frozen=True, tag="close"):
    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        require_running(scene)
        return Outcome(replace(scene, phase=Phase.CLOSED), (notice("closed"),))


class Mark(Direction, frozen=True, tag="mark"):
    """Mark a fighter as dead, fled, surrendered or back in the fight.

    Someone who is down and is put back in is healed by just enough to stand.
    """

    fighter: int
    status: Status

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        require_running(scene)
        fighter = find(scene.state, self.fighter)
        marked = Outcome(replace(fighter, status=self.status))
        if self.status is Status.IN:
            marked = rules.revive(marked.state, scene.tables)
        if marked.state == fighter:
            raise IllegalAction("unchanged")
        event = notice(f"marked.{self.status}", Origin.HOUSE, fighter=who(fighter))
        return settled(_with_fighter(scene, marked.state), rules, dice, event, *marked.events)


class Correct(Direction, frozen=True, tag="correct"):
    """Set a fighter's health by hand."""

    fighter: int
    health: Any

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        require_running(scene)
        fighter = find(scene.state, self.fighter)
        if fighter.health == self.health:
            raise IllegalAction("unchanged")
        corrected = rules.correct(fighter, self.health, scene.tables)
        after = rules.consequences(fighter, scene.tables, corrected.state, scene.tables)
        scene = _with_fighter(scene, corrected.state)
        return settled(scene, rules, dice, *corrected.events, *after)


class TakeIn(Direction, frozen=True, tag="take_in"):
    """Update the fight's tables and sheets. Before it begins, health is updated too."""

    tables: Any
    entrants: tuple[Entrant, ...]

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        events = [] if self.tables == scene.tables else [notice("took_in.tables")]
        fighters = []
        for entrant in self.entrants:
            old = find(scene.state, entrant.id)
            if scene.phase is Phase.PREPARED:
                entered = rules.enter(entrant, self.tables)
                entered = conditions.as_prepared(entered, old)
                kept = {name: getattr(old, name) for name in _SET_WHILE_PREPARING}
                fighters.append(with_step(replace(entered, **kept), old.step))
                continue
            fighter = replace(rules.refit(old, entrant.sheet, self.tables), name=entrant.name)
            fighters.append(fighter)
            if (old.name, old.sheet) != (entrant.name, entrant.sheet):
                events.append(notice("took_in.sheet", fighter=who(fighter)))
        if scene.phase is Phase.PREPARED:
            events = []
        elif not events:
            raise IllegalAction("unchanged")
        state = with_fighters(scene.state, *fighters)
        edited = naming.with_distinct_names(replace(scene, tables=self.tables, state=state))
        if scene.phase is Phase.RUNNING:
            for old, new in zip(scene.state.fighters, edited.state.fighters, strict=True):
                events += rules.consequences(old, scene.tables, new, self.tables)
        return settled(edited, rules, dice, *events)


class Disclose(Remark, frozen=True, tag="disclose"):
    """Change how much the players can see of a fighter. Hiding them makes them lurk."""

    fighter: int
    reveal: Reveal

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role = scene.role(self.fighter)
        if role.reveal is self.reveal:
            raise IllegalAction("unchanged")
        appears = role.reveal is Reveal.HIDDEN and scene.phase is Phase.RUNNING
        role, hidden = replace(role, reveal=self.reveal), self.reveal is Reveal.HIDDEN
        fighter = replace(find(scene.state, role.id), lurking=hidden, unseen=False)
        fighter = replace(fighter, ambushing=fighter.ambushing and not hidden)
        shown = _with_fighter(scene.with_role(role), fighter)
        if not hidden:
            shown = naming.with_final_name(shown, role)
        elif scene.phase is Phase.PREPARED:
            shown = naming.with_name_withdrawn(shown, role)
        key = "appears" if appears else f"revealed.{self.reveal}"
        event = notice(key, fighter=who(find(shown.state, role.id)))
        return settled(shown, rules, dice, event, *_renumbered(scene, shown))


class Strike(Direction, frozen=True, tag="strike"):
    """Have a lurker act at once, by surprise. They fight on unseen until they are revealed."""

    fighter: int

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        fighter = find(scene.state, self.fighter)
        if not fighter.lurking:
            raise IllegalAction("strike.not_lurking", fighter=who(fighter))
        if not rules.is_standing(fighter, scene.tables):
            raise IllegalAction("strike.out", fighter=who(fighter))
        striker = replace(fighter, lurking=False, unseen=True, ambushing=True, surprised=False)
        out = _with_fighter(scene, striker)
        event = notice("strikes", Origin.HOUSE, fighter=who(fighter))
        struck = rules.strike(out.state, fighter.id, out.tables, dice)
        return settled(replace(out, state=struck.state), rules, dice, event, *struck.events)


class Note(Remark, frozen=True, tag="note"):
    """Write a line in the log. A `secret` one is for GMs only."""

    text: str
    secret: bool = False

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        text = self.text.strip()
        if not 0 < len(text) <= MAX_NOTE:
            raise IllegalAction("note.length", limit=MAX_NOTE)
        return Outcome(scene, (notice("note.secret" if self.secret else "note", text=text),))


class Rename(Remark, frozen=True, tag="rename"):
    """Give a fighter another name in this encounter. Taking in edits to their sheet keeps it."""

    fighter: int
    name: str

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        old, name = find(scene.state, self.fighter), " ".join(self.name.split())
        if not 0 < len(name) <= MAX_FIGHTER_NAME:
            raise IllegalAction("rename.length", limit=MAX_FIGHTER_NAME)
        if name == old.name:
            raise IllegalAction("unchanged")
        for other in scene.state.fighters:
            if other is not old and naming.comparable(other.name) == naming.comparable(name):
                raise IllegalAction("rename.in_use", fighter=who(other))
        role, fighter = replace(scene.role(old.id), name=name), replace(old, name=name)
        key = "renamed.secret" if role.reveal is Reveal.HIDDEN else "renamed"
        event = notice(key, old=old.name, fighter=who(fighter))
        return Outcome(_with_fighter(scene.with_role(role), fighter), (event,))


class AddReminder(Remark, frozen=True, tag="add_condition"):
    """Put a condition on a fighter. `rounds` includes the current round."""

    fighter: int
    name: str
    rounds: int | None = None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role = scene.role(self.fighter)
        others = _other_reminders(role, self.name)
        if len(others) >= MAX_CONDITIONS:
            raise IllegalAction("condition.too_many", limit=MAX_CONDITIONS)
        fighter = who(find(scene.state, role.id))
        if self.rounds is None:
            condition = Reminder(self.name)
            event = notice("condition.added", fighter=fighter, name=self.name)
        else:
            last = max(scene.state.round, 1) + self.rounds - 1
            condition = Reminder(self.name, last)
            event = notice("condition.timed", fighter=fighter, name=self.name, round=last)
        return Outcome(scene.with_role(replace(role, conditions=(*others, condition))), (event,))


class RemoveReminder(Remark, frozen=True, tag="remove_condition"):
    fighter: int
    name: str

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role = scene.role(self.fighter)
        gone = [each for each in role.conditions if each.name == self.name]
        if not gone:
            raise IllegalAction("unchanged")
        return _without_reminders(scene, role, gone)


class PutCondition(Direction, frozen=True, tag="put_condition"):
    """Put one of the system's conditions on a fighter. It replaces a reminder of the same name."""

    fighter: int
    condition: Any

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role, fighter = scene.role(self.fighter), find(scene.state, self.fighter)
        if not conditions.has_room(fighter, self.condition):
            raise IllegalAction("condition.too_many", limit=MAX_CONDITIONS)
        if self.condition.lasting and scene.phase is Phase.PREPARED:
            raise IllegalAction("condition.on_sheet")
        put = conditions.put_on(fighter, self.condition, fresh=scene.phase is Phase.RUNNING)
        role = replace(role, conditions=_other_reminders(role, self.condition.name))
        return settled(_with_fighter(scene.with_role(role), put.state), rules, dice, *put.events)


class EndCondition(Direction, frozen=True, tag="end_condition"):
    """End a condition that `PutCondition`, a weapon or the sheet gave a fighter."""

    fighter: int
    name: str

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        fighter = find(scene.state, self.fighter)
        condition = conditions.named(fighter.conditions, self.name)
        if condition is None:
            raise IllegalAction("unchanged")
        if condition.lasting and scene.phase is Phase.PREPARED:
            raise IllegalAction("condition.on_sheet")
        ended = conditions.end(fighter, [condition])
        return settled(_with_fighter(scene, ended.state), rules, dice, *ended.events)


class TakeCover(Direction, frozen=True, tag="take_cover"):
    """Set the cover that a fighter has when no field tells. It stays until it is changed."""

    fighter: int
    cover: Cover

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        fighter = find(scene.state, self.fighter)
        if fighter.cover is self.cover:
            raise IllegalAction("unchanged")
        event = notice("covered", Origin.HOUSE, fighter=who(fighter), cover=self.cover.term)
        return settled(_with_fighter(scene, replace(fighter, cover=self.cover)), rules, dice, event)


class SetTactic(Remark, frozen=True, tag="set_tactic"):
    """Change a fighter's tactic and breaking point in this encounter. Only GMs are told."""

    fighter: int
    tactic: Tactic
    breaking_point: BreakingPoint

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        old, tactic, breaks = find(scene.state, self.fighter), self.tactic, self.breaking_point
        if (tactic_of(old), breaking_point_of(old)) == (tactic, breaks):
            raise IllegalAction("unchanged")
        fighter = replace(
            old,
            tactic=None if tactic is old.sheet.tactic else tactic,
            breaking_point=None if breaks is old.sheet.breaking_point else breaks,
        )
        event = notice(
            "tactic.set", Origin.HOUSE, fighter=who(old), tactic=tactic.term, breaks=breaks.term
        )
        return Outcome(_with_fighter(scene, fighter), (event,))


class SetStep(Direction, frozen=True, tag="set_step"):
    """Make a fighter tougher or weaker than their sheet, in this encounter. Only GMs are told."""

    fighter: int
    step: int

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        _require_prepared(scene)
        old = find(scene.state, self.fighter)
        if abs(self.step) > MAX_STEP:
            raise IllegalAction("step.range", limit=MAX_STEP)
        if old.step == self.step:
            raise IllegalAction("unchanged")
        fighter = with_step(old, self.step)
        if fighter.step != self.step:
            raise IllegalAction("step.too_hurt", fighter=who(old))
        key = "step.tougher" if self.step > 0 else "step.weaker" if self.step else "step.none"
        event = notice(key, Origin.HOUSE, fighter=who(old), count=abs(self.step))
        return Outcome(_with_fighter(scene, fighter), (event,))


class SetCue(Remark, frozen=True, tag="set_cue"):
    """Set the round in which a lurker strikes or arrives. With none, they wait for the GM."""

    fighter: int
    cue: Cue | None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        old, cue = find(scene.state, self.fighter), self.cue
        if old.cue == cue:
            raise IllegalAction("unchanged")
        if not old.lurking:
            raise IllegalAction("strike.not_lurking", fighter=who(old))
        if cue is None:
            event = notice("cue.none", fighter=who(old))
        elif scene.state.round < cue.round <= MAX_CUE:
            key = "cue.strikes" if cue.strikes else "cue.arrives"
            event = notice(key, Origin.HOUSE, fighter=who(old), round=cue.round)
        else:
            raise IllegalAction("cue.range", low=scene.state.round + 1, high=MAX_CUE)
        return Outcome(_with_fighter(scene, replace(old, cue=cue)), (event,))


class SetSurprise(Direction, frozen=True, tag="set_surprise"):
    """Choose the side that will be taken by surprise as the fight begins, or none."""

    side: int | None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        _require_prepared(scene)
        _require_side(scene, self.side)
        if self.side == scene.surprised:
            raise IllegalAction("unchanged")
        event = notice("surprise.none" if self.side is None else "surprise.set")
        return Outcome(replace(scene, surprised=self.side), (event,))


def with_step(fighter: Any, step: int) -> Any:
    """Give a fighter this step, or the nearest that wouldn't by itself fell them or raise them."""
    stepped = replace(fighter, step=step)
    if step and stepped.health_on_sheet != replace(fighter, step=0).health_on_sheet:
        return with_step(fighter, step - 1 if step > 0 else step + 1)
    return stepped


def taken_by_surprise(scene: Scene[Any], side: int | None, rules: Rules) -> list[Any]:
    return [
        replace(each, surprised=True)
        for each in scene.state.fighters
        if each.side == side and rules.is_standing(each, scene.tables)
    ]


def _require_side(scene: Scene[Any], side: int | None) -> None:
    if side not in (None, *range(len(scene.sides))):
        raise IllegalAction("side.unknown")


def _require_prepared(scene: Scene[Any]) -> None:
    if scene.phase is not Phase.PREPARED:
        raise IllegalAction("begin.twice")


def require_running(scene: Scene[Any]) -> None:
    if scene.phase is not Phase.RUNNING:
        raise IllegalAction(f"phase.{scene.phase}")


def expire_reminders(scene: Scene[Any]) -> Staged:
    done = Outcome(scene)
    for role in scene.roles:
        timed = [each for each in role.conditions if each.last_round is not None]
        if over := [each for each in timed if (each.last_round or 0) < scene.state.round]:
            done = done.then(_without_reminders(done.state, role, over))
    return done


def _other_reminders(role: Role, name: str) -> tuple[Reminder, ...]:
    same = conditions.comparable(name)
    return tuple([each for each in role.conditions if conditions.comparable(each.name) != same])


def _without_reminders(scene: Scene[Any], role: Role, gone: list[Reminder]) -> Staged:
    kept = tuple(each for each in role.conditions if each not in gone)
    fighter = who(find(scene.state, role.id))
    events = tuple(notice("condition.ended", fighter=fighter, name=each.name) for each in gone)
    return Outcome(scene.with_role(replace(role, conditions=kept)), events)


def settled(scene: Scene[Any], rules: Rules, dice: Dice, *events: Event) -> Staged:
    """Let the rule system react to a change in the fighters, or in where they stand."""
    after = rules.settle(scene.state, scene.tables, dice)
    return Outcome(replace(scene, state=after.state), (*events, *after.events))


def _with_fighter(scene: Scene[Any], fighter: Any) -> Scene[Any]:
    return replace(scene, state=with_fighters(scene.state, fighter))


def _renumbered(before: Scene[Any], after: Scene[Any]) -> list[Event]:
    """Tell the GM of the provisional names that have given way."""
    return [
        notice("renamed.secret", old=old.name, fighter=who(new))
        for old, new in zip(before.state.fighters, after.state.fighters, strict=False)
        if old.name != new.name
    ]
