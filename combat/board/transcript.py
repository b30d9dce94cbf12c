"""An encounter's whole log as Markdown, as one viewer gets it."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from combat.board import log
from combat.campaign import narration
from combat.campaign.messages import ORIGINS
from combat.campaign.systems import System
from combat.encounters.visibility import VisibleFight
from combat.models import Entry
from combat.rules.steps import Roll, Step

# Not every Markdown takes a backslash before these, but all take an entity.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKUP = re.compile(
    r"""[\\`*_\[\]{}#|~$^]
    | ^[-+=]                    # would open a list or underline a heading
    | :(?=//) | (?<=www)\. | @  # would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERING = re.compile(r"^(\d+)([.)])")


def markdown(visible: VisibleFight) -> str:
    fight = visible.fight
    title = (
        f"# {plain(fight.encounter.title)}\n\n{plain(fight.campaign.name)} · {fight.system.name}"
    )
    body = "\n".join(line for logged in log.whole(visible) for line in _lines(logged))
    return re.sub(r"\n{3,}", "\n\n", f"{title}\n\n{body}").rstrip() + "\n"


def plain(text: str) -> str:
    """Escape text, on one line, so that Markdown shows it as it was typed."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _NUMBERING.sub(r"\1\\\2", escaped).translate(_ENTITIES)


def _lines(logged: log.VisibleEntry) -> Iterator[str]:
    system = logged.visible.fight.system
    reversals: dict[str, str] = {Entry.Kind.UNDO: _("Taken back:"), Entry.Kind.REDO: _("Put back:")}
    label = reversals.get(logged.entry.kind, _("Undone") + ":" if logged.undone else "")
    for result in logged.results():
        headline = _said(result.headline, system, brief=result.brief)
        if label:
            yield f"- *{label}* {headline}"
        elif result.headline.key == "round":
            yield f"\n## {headline}\n"
        else:
            yield f"- {headline}"
        for step in result.steps:
            origin = f" *({ORIGINS[step.origin]})*" if step.origin else ""
            yield f"    - {_said(step, system)}{origin}"
        if result.headline.key == "begun" and not label:
            yield f"\n## {_said(Step('round', args={'round': 1}), system)}\n"


def _said(step: Step, system: System, *, brief: bool = False) -> str:
    return " ".join([plain(narration.say(step, system, brief=brief)), *map(_dice, step.rolls)])


def _dice(roll: Roll) -> str:
    faces, typed = " ".join(map(str, roll.faces)) or roll.total, _("typed")
    return f"`{faces}` ({typed})" if roll.typed else f"`{faces}`"
