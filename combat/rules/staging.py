"""The GM's actions that work in every system, such as adding fighters or starting the fight."""

from typing import Any

from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.scene import (
    MAX_CONDITIONS,
    MAX_FIGHTERS,
    MAX_SIDES,
    Casting,
    Condition,
    Phase,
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
from combat.rules.steps import PUBLIC, Arg, Event, IllegalAction, Origin, Value, step

Staged = Outcome[Scene[Any]]


class Direction(Value, frozen=True):
    """Base class for a GM's action that works in every system."""

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        """Apply this action to the scene, or raise `IllegalAction`."""
        raise NotImplementedError


class Remark(Direction, frozen=True):
    """Base class for a GM's action that leaves the rule system's own state unchanged."""


class Join(Direction, frozen=True, tag="join"):
    """Add fighters."""

    arrivals: tuple[tuple[Role, Entrant], ...]

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if len(scene.roles) + len(self.arrivals) > MAX_FIGHTERS:
            raise IllegalAction("join.full", limit=MAX_FIGHTERS)
        present = {role.character for role in scene.roles}
        for role, entrant in self.arrivals:
            if role.casting is not Casting.COPY and role.character in present:
                raise IllegalAction("join.twice", name=entrant.name)
            if not 0 <= entrant.side < len(scene.sides):
                raise IllegalAction("side.unknown")
        fighters = tuple(rules.enter(entrant, scene.tables) for _, entrant in self.arrivals)
        scene = replace(
            scene,
            roles=scene.roles + tuple(role for role, _ in self.arrivals),
            state=replace(scene.state, fighters=scene.state.fighters + fighters),
        )
        events = [_notice("joined", fighter=who(fighter)) for fighter in fighters]
        return _settled(scene, rules, dice, *events)


class Leave(Direction, frozen=True, tag="leave"):
    """Remove a fighter before the fight begins."""

    fighter: int

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if scene.phase is not Phase.PREPARED:
            raise IllegalAction("leave.too_late")
        leaver = find(scene.state, self.fighter)
        fighters = tuple(each for each in scene.state.fighters if each is not leaver)
        roles = tuple(role for role in scene.roles if role.id != leaver.id)
        scene = replace(scene, roles=roles, state=replace(scene.state, fighters=fighters))
        return _settled(scene, rules, dice, _notice("removed", fighter=who(leaver)))


class NameSides(Remark, frozen=True, tag="name_sides"):
    names: tuple[str, ...]

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if not 2 <= len(self.names) <= MAX_SIDES:
            raise IllegalAction("side.count", limit=MAX_SIDES)
        for fighter in scene.state.fighters:
            if fighter.side >= len(self.names):
                raise IllegalAction("side.in_use", side=scene.sides[fighter.side])
        return Outcome(replace(scene, sides=self.names), (_notice("sides"),))


class ChangeSide(Direction, frozen=True, tag="change_side"):
    fighter: int
    side: int

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if not 0 <= self.side < len(scene.sides):
            raise IllegalAction("side.unknown")
        fighter = replace(find(scene.state, self.fighter), side=self.side)
        event = _notice("changed_side", fighter=who(fighter))
        return _settled(_with_fighter(scene, fighter), rules, dice, event)


class Begin(Direction, frozen=True, tag="begin"):
    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        if scene.phase is not Phase.PREPARED:
            raise IllegalAction("begin.twice")
        if len(standing_sides(rules, scene.state, scene.tables)) < 2:
            raise IllegalAction("begin.one_side")
        scene = replace(scene, phase=Phase.RUNNING, state=replace(scene.state, round=1))
        return _settled(scene, rules, dice, _notice("begun"))


class Close(Direction, frozen=True, tag="close"):
    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        require_running(scene)
        return Outcome(replace(scene, phase=Phase.CLOSED), (_notice("closed"),))


class Mark(Direction, frozen=True, tag="mark"):
    """Mark a fighter as dead, fled, surrendered or back in the fight."""

    fighter: int
    status: Status

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        require_running(scene)
        fighter = find(scene.state, self.fighter)
        if fighter.status is self.status:
            raise IllegalAction("unchanged")
        fighter = replace(fighter, status=self.status)
        event = _notice(f"marked.{self.status}", Origin.HOUSE, fighter=who(fighter))
        return _settled(_with_fighter(scene, fighter), rules, dice, event)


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
        return _settled(_with_fighter(scene, corrected.state), rules, dice, *corrected.events)


class TakeIn(Direction, frozen=True, tag="take_in"):
    """Update the fight's tables and sheets. Before it begins, health is updated too."""

    tables: Any
    entrants: tuple[Entrant, ...]

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        events = [] if self.tables == scene.tables else [_notice("took_in.tables")]
        fighters = []
        for entrant in self.entrants:
            old = find(scene.state, entrant.id)
            if scene.phase is Phase.PREPARED:
                fighters.append(rules.enter(entrant, self.tables))
                continue
            fighter = replace(rules.refit(old, entrant.sheet, self.tables), name=entrant.name)
            fighters.append(fighter)
            if (old.name, old.sheet) != (entrant.name, entrant.sheet):
                events.append(_notice("took_in.sheet", fighter=who(fighter)))
        if scene.phase is Phase.PREPARED:
            events = []
        elif not events:
            raise IllegalAction("unchanged")
        scene = replace(scene, tables=self.tables, state=with_fighters(scene.state, *fighters))
        return _settled(scene, rules, dice, *events)


class Disclose(Remark, frozen=True, tag="disclose"):
    """Change how much the players can see of a fighter."""

    fighter: int
    reveal: Reveal

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role = scene.role(self.fighter)
        if role.reveal is self.reveal:
            raise IllegalAction("unchanged")
        event = _notice(f"revealed.{self.reveal}", fighter=who(find(scene.state, role.id)))
        return Outcome(_with_role(scene, replace(role, reveal=self.reveal)), (event,))


class AddCondition(Remark, frozen=True, tag="add_condition"):
    """Put a condition on a fighter. `rounds` includes the current round."""

    fighter: int
    name: str
    rounds: int | None = None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role = scene.role(self.fighter)
        others = tuple(each for each in role.conditions if each.name != self.name)
        if len(others) >= MAX_CONDITIONS:
            raise IllegalAction("condition.too_many", limit=MAX_CONDITIONS)
        fighter = who(find(scene.state, role.id))
        if self.rounds is None:
            condition = Condition(self.name)
            event = _notice("condition.added", fighter=fighter, name=self.name)
        else:
            last = max(scene.state.round, 1) + self.rounds - 1
            condition = Condition(self.name, last)
            event = _notice("condition.timed", fighter=fighter, name=self.name, round=last)
        return Outcome(_with_role(scene, replace(role, conditions=(*others, condition))), (event,))


class RemoveCondition(Remark, frozen=True, tag="remove_condition"):
    fighter: int
    name: str

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        role = scene.role(self.fighter)
        gone = [each for each in role.conditions if each.name == self.name]
        if not gone:
            raise IllegalAction("unchanged")
        return _without_conditions(scene, role, gone)


def require_running(scene: Scene[Any]) -> None:
    if scene.phase is not Phase.RUNNING:
        raise IllegalAction(f"phase.{scene.phase}")


def expire_conditions(scene: Scene[Any]) -> Staged:
    events: tuple[Event, ...] = ()
    for role in scene.roles:
        over = [
            each
            for each in role.conditions
            if each.last_round is not None and each.last_round < scene.state.round
        ]
        if over:
            outcome = _without_conditions(scene, role, over)
            scene, events = outcome.state, events + outcome.events
    return Outcome(scene, events)


def _without_conditions(scene: Scene[Any], role: Role, gone: list[Condition]) -> Staged:
    kept = tuple(each for each in role.conditions if each not in gone)
    fighter = who(find(scene.state, role.id))
    events = tuple(_notice("condition.ended", fighter=fighter, name=each.name) for each in gone)
    return Outcome(_with_role(scene, replace(role, conditions=kept)), events)


def _settled(scene: Scene[Any], rules: Rules, dice: Dice, *events: Event) -> Staged:
    """Let the rule system react to a change in the fighters."""
    settled = rules.settle(scene.state, scene.tables, dice)
    return Outcome(replace(scene, state=settled.state), (*events, *settled.events))


def _with_fighter(scene: Scene[Any], fighter: Any) -> Scene[Any]:
    return replace(scene, state=with_fighters(scene.state, fighter))


def _with_role(scene: Scene[Any], role: Role) -> Scene[Any]:
    return replace(scene, roles=tuple(role if old.id == role.id else old for old in scene.roles))


def _notice(key: str, origin: Origin | None = None, /, **args: Arg) -> Event:
    return Event(step(key, origin, reveals=PUBLIC, rolls=(), **args))
