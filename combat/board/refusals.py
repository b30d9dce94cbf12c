"""What the board says when it doesn't play what was sent."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from combat.board.entered import Entered
from combat.board.forms.actions import DICE_PREFIX, Invalid, Unclear
from combat.board.forms.sending import WouldRun
from combat.campaign import narration
from combat.encounters.visibility import VisibleFight
from combat.rules.rollers import OwnDice
from combat.rules.steps import IllegalAction


class Consent(NamedTuple):
    """A button that sends the same again, with one more parameter."""

    name: str
    value: str
    label: str


class Refusal(NamedTuple):
    """Why a form was refused, with what was in it, and the names of the `boxes` at fault.

    One that is a question has the answers in `unclear`, or a button for `consent`.
    """

    text: str
    entered: Entered = {}
    boxes: Sequence[str] = ()
    unclear: Unclear | None = None
    consent: Consent | None = None


def reason(error: Invalid | IllegalAction, visible: VisibleFight) -> str:
    if isinstance(error, Invalid):
        return str(error)
    return narration.say(visible.reason(error.reason), visible.fight.system)


def refusal_for(error: Invalid | IllegalAction, visible: VisibleFight, entered: Entered) -> Refusal:
    text = reason(error, visible)
    if isinstance(error, Unclear):
        return Refusal(text, entered, unclear=error)
    if isinstance(error, Invalid):
        return Refusal(text, entered, list(error.form.errors))
    if isinstance(error, WouldRun):
        return Refusal(text, entered, consent=Consent("may_run", "on", _("Run")))
    refusal = Refusal(text, entered, [DICE_PREFIX + roll for roll in error.rolls])
    if not isinstance(error, OwnDice):
        return refusal
    if not all(map(visible.sees, error.fighters)):
        return Refusal(text, entered)
    names = ", ".join(visible.fighters[id].name for id in error.fighters)
    label = _("Roll for %(names)s") % {"names": names}
    return refusal._replace(consent=Consent("roll_for", " ".join(map(str, error.fighters)), label))
