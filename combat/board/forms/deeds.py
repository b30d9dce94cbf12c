"""The forms of "Something else": a deed that needs no ruling, and asking for a stunt."""

from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.board.forms.actions import DICE_PREFIX, ActionForm, button_for
from combat.campaign.grids import inflicts
from combat.campaign.something_else import DEEDS
from combat.campaign.types import FighterT, StateT, TablesT
from combat.encounters.visibility import VisibleFight
from combat.lib.text import Text
from combat.rules.deeds import INFLICTED, Attempt, Deed
from combat.rules.seam import who
from combat.rules.stunts import MAX_WORDS, ProposeStunt


class Offer(NamedTuple):
    """A deed's button. `chance` is None if it needs no roll, or if the viewer may not know it."""

    value: str
    name: str
    chance: float | None


class DeedForm(ActionForm[StateT, FighterT, TablesT]):
    """Base class for a system's form with a button for each deed that a fighter can try."""

    title: Text = _("Something else")
    gm_only = False
    for_fighter = per_round = True
    fragment = "board/something_else"
    names = DEEDS

    @classmethod
    def is_over(cls, visible: VisibleFight) -> bool:
        """Whether the fight is over, so that first aid takes no turn."""
        raise NotImplementedError

    @classmethod
    def refusal(cls, visible: VisibleFight, attempt: Attempt) -> str:
        """Return the key of the reason why this can't be tried now, or else ""."""
        raise NotImplementedError

    def chance(self, attempt: Attempt) -> float | None:
        raise NotImplementedError

    def can_try_a_stunt(self) -> bool:
        raise NotImplementedError

    def effect_of_help(self) -> str:
        raise NotImplementedError

    def effect(self, deed: Deed) -> str:
        """Say what a deed does if it works, unless its name does."""
        if deed is Deed.HELP:
            return self.effect_of_help()
        if deed is Deed.FIRST_AID:
            return gettext("Stops bleeding and burning, and saves the dying. It heals no wound.")
        return inflicts(self.visible.fight.system, self.tables, INFLICTED.get(deed, ""))

    @classmethod
    def healers(cls, visible: VisibleFight) -> list[Any]:
        """List the viewer's fighters who can give someone first aid now that the fight is over."""
        if not cls.is_over(visible):
            return []
        rules, everyone = visible.fight.rules, visible.fighters.values()
        able = [e for e in everyone if rules.is_standing(e, visible.tables) and not e.lurking]
        needless = ("aid.needless", "aid.once", "deed.gone")
        patients = [
            each
            for first in able[:1]
            for each in everyone
            if cls.refusal(visible, Attempt(first.id, Deed.FIRST_AID, each.id)) not in needless
        ]
        return [
            healer
            for healer in able
            if visible.controls(healer.id)
            and any(cls._is_offered(visible, healer, Deed.FIRST_AID, each) for each in patients)
        ]

    @classmethod
    def _is_offered(cls, visible: VisibleFight, fighter: Any, deed: Deed, other: Any) -> bool:
        is_friend = other.side == fighter.side
        if deed in (Deed.GRAB, Deed.KNOCK_DOWN) and is_friend:
            return False
        is_dying = visible.fight.rules.is_dying(other, visible.tables)
        if deed is Deed.FIRST_AID and not (is_friend or is_dying):
            return False
        refusal = cls.refusal(visible, Attempt(fighter.id, deed, other.id))
        # A missing button would give away a foe's statistics.
        return not refusal or (refusal == "deed.too_big" and not visible.knows(other.id))

    def build(self) -> None:
        everyone: dict[int, Any] = dict(self.visible.fighters)
        fighter = everyone[who(self.fighter).id]
        friends_first = sorted(everyone.values(), key=lambda each: each.side != fighter.side)
        self.attempts = {
            f"{deed}:{other.id}": Attempt(fighter.id, deed, other.id)
            for deed in DEEDS
            for other in friends_first
        }
        choices = [(value, value) for value in self.attempts]
        self.fields["deed"] = forms.ChoiceField(label=self.title, choices=choices)
        if self.is_over(self.visible) and list(self.offers) == [Deed.FIRST_AID]:
            self.title = DEEDS[Deed.FIRST_AID]

    @cached_property
    def offers(self) -> dict[Deed, list[Offer]]:
        """The buttons, under each deed that has any."""
        visible, offers = self.visible, dict[Deed, list[Offer]]()
        for value, attempt in self.attempts.items():
            other = visible.fighters[attempt.target]
            if self._is_offered(visible, self.fighter, attempt.deed, other):
                is_known = attempt.deed is Deed.FIRST_AID or visible.knows(attempt.target)
                offer = Offer(value, who(other).name, self.chance(attempt) if is_known else None)
                offers.setdefault(attempt.deed, []).append(offer)
        return offers

    def boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(DICE_PREFIX)]

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.typed() and self.action().deed in (Deed.HELP, Deed.LET_GO):
            raise forms.ValidationError(_("That needs no roll. Empty the box of dice."))

    def action(self) -> Attempt:
        return self.attempts[self.cleaned_data["deed"]]


class ProposeStuntForm(ActionForm):
    gm_only = False
    for_fighter = per_round = True

    words = forms.CharField(label=_("A stunt"), max_length=MAX_WORDS)

    def action(self) -> ProposeStunt:
        return ProposeStunt(self.fighter.id, self.cleaned_data["words"])


ACTIONS: dict[str, type[ActionForm]] = {
    "propose-stunt": ProposeStuntForm,
    "drop-stunt": button_for(ProposeStunt, for_fighter=True, gm_only=False),
}
