"""The forms that change packs and the stash. Each one's `save` writes one entry of the ledger."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.models import Character
from characters.models.campaign import MAX_NAME
from characters.text import folded
from combat.campaign.game import game_of
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer, pack_of
from combat.inventory.operations import experience, ledger, packs
from combat.inventory.queries.belongings import ON_SHEET
from combat.inventory.queries.equipment import visible_items
from combat.models import Item, LedgerEntry
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import MAX_REASON, GoodsKind, Where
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

    def __init__(
        self,
        data: QueryDict | None,
        viewer: Viewer,
        character: Character | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        self.viewer, self.campaign, self.character = viewer, viewer.campaign, character
        self.holder, self.game = Holder.of(character), game_of(viewer.campaign)
        self.set_up()

    def set_up(self) -> None:
        """Fill in the choices."""

    def save(self) -> LedgerEntry:
        """Call it with the campaign locked. Raises `ValidationError` if the ledger refuses."""
        raise NotImplementedError

    def offer(self, name: str, labels: Mapping[str, Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [CHOOSE, *labels.items()]


class TransferForm(LedgerForm):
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
        if character and self.viewer.may_edit(character):
            sheet = Holder.sheet(character)
            items = (self.game.items[row.item_id] for row in character.carried.all())
            carried = [Goods.item(item) for item in items if item.can_be_taken]
            self.sources |= {ON_SHEET + goods.code: (goods, sheet) for goods in carried}
            if carried:
                worn = {ON_SHEET + goods.code: goods.label(self.campaign) for goods in carried}
                labels[gettext("On the sheet")] = worn
        self.offer("goods", labels)
        targets = self._targets()
        self.targets = {holder.code: holder for holder in targets}
        self.offer("target", {holder.code: label for holder, label in targets.items()})
        own = [h for h in targets if h.character and str(h.character.uid) in self.viewer.characters]
        if own and not character:
            self.initial.setdefault("target", own[0].code)

    def _targets(self) -> dict[Holder, str]:
        character, targets = self.character, {}
        if character:
            targets[STASH] = str(STASH)
        known = self.viewer.known_characters().filter(archived=False)
        known = known.exclude(kind=Character.Kind.TEMPLATE).order_by("-kind", "sort_key")
        for each in known.only("campaign", "uid", "name", "kind"):
            if each != character:
                is_npc = each.kind == Character.Kind.NPC
                label = gettext("%(name)s (NPC)") % {"name": each} if is_npc else each.name
                targets[Holder.pack(each)] = label
        if character and self.viewer.may_edit(character):
            targets[Holder.sheet(character)] = gettext("Onto the sheet, to fight with")
            targets[self.holder] = gettext("Off the sheet, into the pack")
        return targets | {OUTSIDE: gettext("Spent, used up or lost")}

    def clean(self) -> None:
        if self.errors:
            return
        goods, source = self.sources[self.cleaned_data["goods"]]
        target = self.targets[self.cleaned_data["target"]]
        if source == target:
            self.add_error("target", gettext("It is there already."))
        elif target.where == Where.SHEET and goods.kind != GoodsKind.ITEM:
            self.add_error("target", gettext("Only weapons, armour and shields go on a sheet."))
        elif Where.SHEET in (source.where, target.where) and self.cleaned_data["quantity"] > 1:
            self.add_error("quantity", gettext("A sheet holds only one of each item."))

    def save(self) -> LedgerEntry:
        values, actor = self.cleaned_data, self.viewer.name
        (goods, source), target = self.sources[values["goods"]], self.targets[values["target"]]
        if target.where == Where.SHEET and self.character:
            item = self.campaign.items.get(key=goods.key)
            return packs.put_on_sheet(self.campaign, actor, self.character, item, values["reason"])
        move = Transfer(goods, values["quantity"], source, target)
        return ledger.record(self.campaign, actor, [move], values["reason"])


class AddForm(LedgerForm):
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

    def set_up(self) -> None:
        self.fields["coin"].label = gettext("Money (%(coin)s)") % {
            "coin": COIN.label(self.campaign)
        }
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
        field = self.fields["characters"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(pk, each.name) for pk, each in self._party.items()]
        field.initial = list(self._party)

    def clean_characters(self) -> list[Character]:
        return [each for pk, each in self._party.items() if pk in self.cleaned_data["characters"]]


class AwardForm(PartyForm):
    points = QuantityField(label=_("Experience for each"))
    reason = ReasonField()

    def save(self) -> LedgerEntry:
        data = self.cleaned_data
        return experience.award(
            self.campaign, self.viewer.name, data["characters"], data["points"], data["reason"]
        )


class ShareForm(PartyForm):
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
