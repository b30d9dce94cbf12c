"""The picker's form, which adds the campaign's characters and ready ones to a fight."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.text import sort_key
from combat.board import extensions
from combat.board.forms.actions import DICE_PREFIX, ActionForm, Unclear
from combat.campaign.recruiting import uid_of
from combat.encounters.lineup import party_side
from combat.preparing import picker
from combat.preparing.rows import rows_of
from combat.rules.orders import Enlist, Recruit
from combat.rules.playing import Several
from combat.rules.scene import MAX_FIGHTERS, Phase
from combat.web.numbers import WholeNumberField

COPIES = "copies-"
USUAL, USUAL_SIDES = "usual", _("Player characters with the party, and the rest against it")
JOINERS_DICE = _(
    "Real dice. For several, in alphabetical order and with semicolons: 11; 7; 14. "
    "The app rolls for the rest."
)
_UID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Joiner(NamedTuple):
    uid: str
    name: str
    kind: str


def _count(label: Any, low: int) -> WholeNumberField:
    return WholeNumberField(label=label, required=False, min_value=low, max_value=MAX_FIGHTERS)


def counted(params: Mapping[str, Any]) -> list[str]:
    """Return the keys of the picker's rows in which something other than 0 is typed."""
    boxes = [name for name in params if name.startswith(COPIES) and params[name] not in ("", "0")]
    return [name.removeprefix(COPIES) for name in boxes]


class AddForm(ActionForm):
    """Adds `copies` of each of the `characters`, and `copies-KEY` of each other.

    A key is a character's `uid`, or a ready character's key.
    """

    title = _("Add fighters")
    button = _("Add")
    fragment = "preparing/reinforcements"

    def build(self) -> None:
        boxes = counted(self.data)
        listed = self.data.getlist("characters") if self.data else []  # type: ignore[attr-defined]
        self.known = self._look_up([*listed, *boxes][: MAX_FIGHTERS + 1])
        self.fields = {
            "characters": forms.MultipleChoiceField(
                choices=[(key, key) for key in listed], required=False
            ),
            "copies": _count(_("Copies of each template"), 1),
            **{COPIES + key: _count(self.known[key].name, 0) for key in boxes if key in self.known},
            "side": forms.TypedChoiceField(
                label=_("Side"),
                choices=[(USUAL, USUAL_SIDES), *self.visible.sides.items()],
                coerce=lambda text: None if text == USUAL else int(text),
                empty_value=None,
                required=False,
            ),
            "hidden": forms.BooleanField(label=_("Hidden from the players"), required=False),
        }
        if self.visible.state.round and (dice := self.visible.fight.system.entry_dice):
            first = next(self.visible.fight.next_fighter_ids())
            self.add_dice(dice.roll(first), dice.label, JOINERS_DICE)

    def listing(self, query: str = "") -> dict[str, Any]:
        chosen = [each.uid for each in self.known.values()]
        return picker.listing(self.viewer, self.visible.fight, query, chosen)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        counts = dict.fromkeys(data["characters"], data["copies"] or 1)
        counts |= {key: data.get(COPIES + key, 1) for key in counted(self.data)}
        if len(counts) > MAX_FIGHTERS:
            message = _("There is no room: an encounter holds up to %(most)s fighters.")
            raise forms.ValidationError(message % {"most": MAX_FIGHTERS})
        if counts.keys() - self.known.keys():
            raise forms.ValidationError(_("One of those has been archived or deleted."))
        self.counts = {
            key: counts[key] if self.known[key].kind == Character.Kind.TEMPLATE else 1
            for key in sorted(counts, key=lambda key: sort_key(self.known[key].name))
            if counts[key]
        }
        if not self.counts:
            raise forms.ValidationError(_("Choose at least one character."))
        if data["hidden"] and self._throws():
            raise forms.ValidationError(_("Those who join hidden roll only once they act."))
        self._ask_if_unclear()
        if len(self._throws()) > self._joiners():
            raise forms.ValidationError(_("There are more rolls than fighters joining."))

    def action(self) -> Any:
        """While preparing, one more of a foe is like those who are there already."""
        fight, side, hidden = self.visible.fight, *map(self.cleaned_data.get, ("side", "hidden"))
        party, ids, actions = party_side(fight), fight.next_fighter_ids(), []
        are_alike = fight.scene.phase is Phase.PREPARED and side is None and not hidden
        foes = [row for row in rows_of(fight) if row.has_copies and row.first.side != party]
        rows = {row.role.character: row for row in reversed(foes) if are_alike}
        for key, count in self.counts.items():
            uid = self.known[key].uid
            if row := rows.get(uid):
                actions += row.changed(len(row.fighters) + count, row.first.step, ids)
                continue
            if key != uid:
                actions.append(Recruit((key,), party, count, bool(hidden), side))
            elif side is None:
                actions.append(Enlist((uid,), int(party == 0), count, bool(hidden), party))
            else:
                actions.append(Enlist((uid,), side, count, bool(hidden)))
            for _copy in range(count):
                next(ids)
        return actions[0] if len(actions) == 1 else Several(tuple(actions))

    def typed(self) -> dict[str, str]:
        dice, ids = self.visible.fight.system.entry_dice, self.visible.fight.next_fighter_ids()
        return {dice.roll(id): text for text, id in zip(self._throws(), ids, strict=False) if dice}

    def _look_up(self, keys: list[str]) -> dict[str, Joiner]:
        cast = self.visible.fight.system.cast.characters()
        uids = {key: str(uid_of(key)) for key in keys if key in cast}
        found = {
            key: Joiner(uid, str(cast[key].name), "player" if cast[key].is_hero else "template")
            for key, uid in uids.items()
        }
        uids |= {key: key for key in keys if _UID.fullmatch(key)}
        rows = self.viewer.campaign.characters.filter(uid__in=uids.values(), archived=False)
        own = {str(each.uid): Joiner(str(each.uid), each.name, each.kind) for each in rows}
        return found | {key: own[uid] for key, uid in uids.items() if uid in own}

    def _joiners(self) -> int:
        return sum(self.counts.values())

    def _ask_if_unclear(self) -> None:
        """Ask what is meant if the dice typed could be one fighter's faces or several totals."""
        for roll, text in super().typed().items():
            numbers = re.split(r"[\s,.+/-]+", text)
            are_both = all(each in "3456" and len(each) == 1 for each in numbers)
            if are_both and len(numbers) == 3 and self._joiners() >= 3:
                one, three = f"{text};", "; ".join(numbers)
                question = gettext("Is “%(text)s” one fighter's dice, or three fighters' totals?")
                answers = {one: gettext("One fighter's dice"), three: gettext("Three totals")}
                raise Unclear(self, DICE_PREFIX + roll, question % {"text": text}, answers)

    def _throws(self) -> list[str]:
        typed = list(super().typed().values())
        # For one fighter, a semicolon is just another way to set the faces apart.
        return typed[0].rstrip("; ").split(";") if typed and self._joiners() > 1 else typed


extensions.FORMS["add"] = AddForm
