"""The fighters of a prepared encounter as rows of alike copies, and the actions that change one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from combat.encounters.fight import Fight
from combat.rules.orders import Enlist
from combat.rules.scene import Casting, Reveal, Role
from combat.rules.staging import Disclose, Leave, SetCue, SetStep


@dataclass(frozen=True)
class Row:
    """Copies of one template who share a side, a step and a way in. Anyone else is alone in one."""

    role: Role
    fighters: list[Any]

    @property
    def id(self) -> int:
        return self.role.id

    @property
    def first(self) -> Any:
        return self.fighters[0]

    @property
    def has_copies(self) -> bool:
        return self.role.casting is Casting.COPY

    @property
    def name(self) -> str:
        name: str = self.first.name
        return name if self.role.name else name.removesuffix(f" {self.role.number}")

    def changed(self, count: int, step: int, new_ids: Iterator[int]) -> list[Any]:
        """Return the actions that give the row this count and step. `new_ids` are those to join."""
        first, reveal = self.first, self.role.reveal
        joining = list(islice(new_ids, max(count - len(self.fighters), 0)))
        actions: list[Any] = [SetStep(each.id, step) for each in self.fighters[:count]]
        if joining:
            hidden = reveal is Reveal.HIDDEN
            actions.append(Enlist((self.role.character,), first.side, len(joining), hidden))
        for id in joining:
            actions += [Disclose(id, reveal), SetCue(id, first.cue), SetStep(id, step)]
        return actions + [Leave(each.id) for each in reversed(self.fighters[count:])]


def rows_of(fight: Fight) -> list[Row]:
    rows: dict[Any, Row] = {}
    for each in fight.scene.state.fighters:
        role = fight.scene.role(each.id)
        likeness = role.character, role.name, role.reveal, each.side, each.step, each.cue
        rows.setdefault(likeness, Row(role, [])).fighters.append(each)
    return list(rows.values())
