"""The forms that change packs and the stash. Each one's `save` writes one entry of the ledger."""

from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.models import Character
from characters.models.campaign import MAX_NAME
from characters.models.character import usually_chosen
from characters.text import folded
from combat.campaign.game import game_of
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer, pack_of
from combat.inventory.operations import experience, ledger
from combat.inventory.queries.belongings import ON_SHEET
from combat.inventory.queries.equipment import visible_items
from combat.lib.text import Text
from combat.models import Item, LedgerEntry
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import MAX_REASON, Where
from combat.web.names import cleaned_name
from combat.web.numbers import WholeNumberField

CHOOSE = ("", _("Choose…"))


class QuantityField(WholeNumberField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 1, "max_value": MAX_QUANTITY, **options})


class ReasonField(forms.CharField):
    def __init__(self) -> None:
        label, note = _("Why (optional)"), _("Players can read this.")
        super().__init__(max_length=MAX_REASON, required=False, label=label, help_text=note)


class LedgerForm(forms.Form):
    """Base class for a form that writes one entry of the ledger.

    `character` is whose pack it is about. With none, it is about the stash.
    """

    title: Text
    button: Text

    def __init__(
        self, data: QueryDict | None, viewer: Viewer, character: Character | None, goods: str | None
    ) -> None:
        super().__init__(data, initial={"goods": goods})
        self.viewer, self.campaign, self.character = viewer, viewer.campaign, character
        self.holder = Holder.of(character)
        self.set_up()

    @staticmethod
    def is_for(viewer: Viewer, character: Character | None) -> bool:
        """Whether they may use it, given that they may use the character's pack."""
        return viewer.may_use_stash

    def set_up(self) -> None:
        """Fill in the choices."""

    def save(self) -> LedgerEntry:
        """Call it with the campaign locked. Raises `ValidationError` if the ledger refuses."""
        raise NotImplementedError


class TransferForm(LedgerForm):
    title: Text = _("Take from the stash")
    button = _("Move it")

    goods = forms.ChoiceField(
        label=_("What"),
        error_messages={"invalid_choice": _("That is no longer there. See the ledger.")},
    )
    quantity = QuantityField(label=_("How many"), initial=1)
    target = forms.ChoiceField(
        label=_("Where to"), error_messages={"invalid_choice": _("It can't go there any more.")}
    )
    reason = ReasonField()

    def set_up(self) -> None:
        character, movable = self.character, pack_of(self.campaign, self.character).movable
        self.sources = {held.goods.code: (held.goods, self.holder) for held in movable}
        labels: dict[str, Any] = {held.goods.code: held.counted for held in movable}
        if character:
            self.title = gettext("%(name)s: give or use") % {"name": character}
            self.fields["target"].help_text = _("To wear or wield it, press Equip on the sheet.")
        if character and self.viewer.may_edit(character):
            items = (game_of(self.campaign).items[row.item_id] for row in character.carried.all())
            for goods in (Goods.item(item) for item in items if item.can_be_taken):
                code = ON_SHEET + goods.code
                self.sources[code] = goods, Holder.sheet(character)
                labels.setdefault(gettext("On the sheet"), {})[code] = goods.label(self.campaign)
        targets, fields = self._targets(), cast("Any", self.fields)
        self.targets = {holder.code: holder for holder in targets}
        fields["goods"].choices = [CHOOSE, *labels.items()]
        fields["target"].choices = [CHOOSE, *((h.code, label) for h, label in targets.items())]
        own = [h for h in targets if h.character and str(h.character.uid) in self.viewer.characters]
        if own and not character:
            self.initial["target"] = own[0].code

    def _targets(self) -> dict[Holder, str]:
        targets = {STASH: str(STASH)}
        known = self.viewer.known_characters().filter(archived=False)
        known = known.exclude(kind=Character.Kind.TEMPLATE).order_by("-kind", "sort_key")
        for each in known.only("campaign", "uid", "name", "kind"):
            label = gettext("%(name)s (NPC)") if each.kind == Character.Kind.NPC else "%(name)s"
            targets[Holder.pack(each)] = label % {"name": each}
        targets.pop(self.holder, None)
        return targets | {OUTSIDE: gettext("Spent, used up or lost")}

    def save(self) -> LedgerEntry:
        values = self.cleaned_data
        (goods, source), target = self.sources[values["goods"]], self.targets[values["target"]]
        if source.where == Where.SHEET and values["quantity"] > 1:
            raise forms.ValidationError(gettext("A sheet holds only one of each item."))
        move = Transfer(goods, values["quantity"], source, target)
        return ledger.record(self.campaign, self.viewer.name, [move], values["reason"])


class AddForm(LedgerForm):
    title: Text = _("Add to the stash")
    button = _("Add")

    coin = QuantityField(required=False, min_value=0)
    name = forms.CharField(
        label=_("A thing"),
        max_length=MAX_NAME,
        required=False,
        help_text=_("Anything, such as a rope. With the name of some equipment, it is that item."),
        widget=forms.TextInput({"list": "equipment", "autocomplete": "off"}),
    )
    quantity = QuantityField(label=_("How many of it"), initial=1)
    reason = ReasonField()

    @staticmethod
    def is_for(viewer: Viewer, character: Character | None) -> bool:
        return viewer.may_edit(character) if character else viewer.is_gm

    def set_up(self) -> None:
        if self.character:
            self.title = gettext("Add to the pack of %(name)s") % {"name": self.character}
        coin = COIN.label(self.campaign)
        self.fields["coin"].label = gettext("Money (%(coin)s)") % {"coin": coin}
        items = [Goods.item(item) for item in visible_items(self.viewer, Item)]
        self._items = {
            folded(name): goods
            for goods in items
            for name in (goods.label(self.campaign), goods.name)
        }
        self.may_add_items = not self.character or self.viewer.may_rebuild(self.character)
        self.equipment = [goods.label(self.campaign) for goods in items if self.may_add_items]
        if not self.may_add_items:
            self.fields["name"].help_text = gettext("Anything but equipment, such as a rope.")
            self.fields["name"].required = True
            self.fields["coin"].widget = forms.HiddenInput()

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        name = cleaned_name(self.fields["name"], typed) if typed else ""
        if folded(name) in self._items and not self.may_add_items:
            raise forms.ValidationError(gettext("That is equipment. Buy it, or ask the GM for it."))
        return name

    def clean(self) -> None:
        if self.cleaned_data.get("coin") and not self.may_add_items:
            raise forms.ValidationError(gettext("Only the GM can add money."))
        if not (self.errors or self.cleaned_data["coin"] or self.cleaned_data["name"]):
            raise forms.ValidationError(gettext("Enter some money, a thing, or both."))

    def save(self) -> LedgerEntry:
        values = self.cleaned_data
        moves = [Transfer(COIN, values["coin"], OUTSIDE, self.holder)] if values["coin"] else []
        if name := values["name"]:
            goods = self._items.get(folded(name)) or Goods.thing(name)
            moves.append(Transfer(goods, values["quantity"], OUTSIDE, self.holder))
        return ledger.record(self.campaign, self.viewer.name, moves, values["reason"])


class PartyForm(LedgerForm):
    """Base class for a form that gives something to each of some living player characters."""

    # Not a model's field, which would put an id of any size in a query.
    characters = forms.TypedMultipleChoiceField(
        label=_("To"), coerce=int, widget=forms.CheckboxSelectMultiple
    )

    def set_up(self) -> None:
        self._party = {each.pk: each for each in self.viewer.living_party()}
        field: Any = self.fields["characters"]
        field.choices = [(pk, each.name) for pk, each in self._party.items()]
        field.initial = usually_chosen(self._party.values())

    def clean_characters(self) -> list[Character]:
        return [each for pk, each in self._party.items() if pk in self.cleaned_data["characters"]]


class AwardForm(PartyForm):
    title = button = _("Award experience")

    points = QuantityField(label=_("Experience for each"))
    reason = ReasonField()

    @staticmethod
    def is_for(viewer: Viewer, character: Character | None) -> bool:
        return viewer.is_gm

    def save(self) -> LedgerEntry:
        data = self.cleaned_data
        return experience.award(
            self.campaign, self.viewer.name, data["characters"], data["points"], data["reason"]
        )


class ShareForm(PartyForm):
    title, button = _("Share out the stash’s money"), _("Share out")

    coin = QuantityField(
        label=_("How much in all"), help_text=_("What doesn't divide evenly stays in the stash.")
    )

    def set_up(self) -> None:
        super().set_up()
        self.initial["coin"] = pack_of(self.campaign, None).coin

    def save(self) -> LedgerEntry:
        chosen = self.cleaned_data["characters"]
        if not (share := self.cleaned_data["coin"] // len(chosen)):
            raise forms.ValidationError(gettext("That is less than one coin each."))
        moves = [Transfer(COIN, share, STASH, Holder.pack(each)) for each in chosen]
        return ledger.record(self.campaign, self.viewer.name, moves)
