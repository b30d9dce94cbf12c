"""The GM's forms for making a field and drawing on it."""

from collections.abc import Mapping
from typing import Any, Self

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from combat.board import extensions
from combat.board.forms.actions import ActionForm, button_for
from combat.campaign.messages import TERMS
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight
from combat.field.forms.moves import HeadForm, MoveForm, coordinate
from combat.lib.text import Text
from combat.rules.cover import Cover
from combat.rules.field import (
    MAX_COORDINATE,
    MAX_PLACE_NAME,
    Backdrop,
    Field,
    Look,
    Place,
    Shape,
    point,
)
from combat.rules.placing import LayOut, RemoveField, Rescale, SetBackdrop, SetPlace
from combat.rules.steps import IllegalAction
from combat.web.numbers import DecimalNumberField

MAX_APART = 4000
# How many of the latest encounters are searched for a field to reuse.
RECENT = 30
LOOKS = {
    Look.PLAIN: _("An outline"),
    Look.ROCKS: _("Rocks"),
    Look.TREES: _("Trees"),
    Look.WATER: _("Water"),
    Look.ROAD: _("A road"),
    Look.WALL: _("A wall"),
    Look.BUILDING: _("A building"),
}


def length(label: Text, initial: float | None, help_text: Text = "") -> DecimalNumberField:
    return DecimalNumberField(
        label=label,
        help_text=help_text,
        initial=initial,
        min_value=0.1,
        max_value=2 * MAX_COORDINATE,
    )


def place_named(visible: VisibleFight, name: str) -> Place:
    places = visible.field.places if visible.field else ()
    for place in places:
        if place.name == name:
            return place
    raise IllegalAction("place.unknown")


class LayOutForm(ActionForm):
    title = _("Line the sides up")
    button = _("Line them up")

    def build(self) -> None:
        self.fields["apart"] = DecimalNumberField(
            label=_("Metres between the sides"),
            initial=float((self.visible.field or Field()).apart),
            min_value=1,
            max_value=MAX_APART,
        )
        self.others = self._other_fields() if not self.is_bound or self.data.get("like") else {}
        if self.others or self.data.get("like"):
            titles = [(pk, fight.encounter.title) for pk, fight in self.others.items()]
            self.fields["like"] = forms.ChoiceField(
                label=_("Picture and places"),
                required=False,
                choices=[
                    ("", _("As they are") if self.visible.field else _("A blank field")),
                    *titles,
                ],
            )

    def _other_fields(self) -> dict[str, Fight]:
        campaign = self.viewer.campaign
        latest = campaign.encounters.exclude(pk=self.visible.fight.encounter.pk).order_by("-pk")
        fights = Fight.load_all(campaign, list(latest.values_list("pk", flat=True)[:RECENT]))
        return {
            str(fight.encounter.pk): fight
            for fight in fights
            if (field := fight.scene.state.field) and (field.places or field.backdrop)
        }

    def action(self) -> LayOut:
        other = self.others.get(self.cleaned_data.get("like", ""))
        field = replace(other.scene.state.field, tokens=()) if other else None
        return LayOut(round(self.cleaned_data["apart"], 1), field)


class DrawnForm(ActionForm):
    """A form that opens with the numbers that a drag on the field put in the query."""

    @classmethod
    def on_board(
        cls, visible: VisibleFight, params: Mapping[str, Any], *, bound: bool = True
    ) -> Self:
        form = super().on_board(visible, params, bound=bound)
        if not bound:
            form.start_from(params)
        return form

    def start_from(self, query: Mapping[str, Any]) -> None:
        for name in self.fields.keys() & query.keys():
            try:
                self.initial[name] = self.fields[name].to_python(query[name])
            except forms.ValidationError:
                self.initial[name] = query[name]


class PlaceForm(DrawnForm):
    """Adds or changes a place. It opens on the place named `old`, or on the area dragged out."""

    title = _("A place")
    button = _("Save")

    name = forms.CharField(label=_("Name"), max_length=MAX_PLACE_NAME)
    look = forms.TypedChoiceField(
        label=_("Looks like"),
        coerce=Look,
        choices=[(look.value, label) for look, label in LOOKS.items()],
        required=False,
        empty_value=Look.PLAIN,
    )
    cover = forms.TypedChoiceField(
        label=_("Cover"),
        coerce=Cover,
        choices=lambda: [(each.value, capfirst(TERMS[each.term.key])) for each in Cover],
    )
    high = forms.BooleanField(label=_("High ground"), required=False)
    secret = forms.BooleanField(
        label=_("Hidden from the players"),
        help_text=_("It gives no cover or height until you show it."),
        required=False,
    )
    shape = forms.TypedChoiceField(
        label=_("Shape"),
        coerce=Shape,
        choices=[(Shape.RECTANGLE.value, _("Rectangle")), (Shape.CIRCLE.value, _("Circle"))],
    )
    width = length(_("Width (m)"), 4.0)
    height = length(_("Depth (m)"), 4.0, _("A circle uses only the width."))
    x = coordinate(_("Metres right of the centre"), DecimalNumberField)
    y = coordinate(_("Metres below the centre"), DecimalNumberField)
    old = forms.CharField(required=False, widget=forms.HiddenInput)

    def start_from(self, query: Mapping[str, Any]) -> None:
        super().start_from(query)
        if query.get("old"):
            old = place_named(self.visible, query["old"])
            self.initial.update(asdict(old) | asdict(old.centre))

    def action(self) -> SetPlace:
        data = self.cleaned_data
        width = round(data["width"], 2)
        place = Place(
            data["name"],
            point(data["x"], data["y"]),
            width,
            width if data["shape"] is Shape.CIRCLE else round(data["height"], 2),
            data["shape"],
            data["cover"],
            data["high"],
            data["secret"],
            data["look"],
        )
        return SetPlace(place, data["old"])


class MovePlaceForm(ActionForm):
    old = forms.CharField()
    x = coordinate("x")
    y = coordinate("y")

    def action(self) -> SetPlace:
        data = self.cleaned_data
        old = place_named(self.visible, data["old"])
        return SetPlace(replace(old, centre=point(data["x"], data["y"])), old.name)


class RemovePlaceForm(ActionForm):
    old = forms.CharField()

    def action(self) -> SetPlace:
        return SetPlace(None, self.cleaned_data["old"])


class BackdropForm(ActionForm):
    title = _("Picture")

    def build(self) -> None:
        field = self.visible.field or Field()
        pictures = self.viewer.campaign.pictures.order_by("-pk")
        self.fields["picture"] = forms.ModelChoiceField(
            pictures,
            label=_("Picture"),
            to_field_name="key",
            required=False,
            empty_label=_("No picture"),
            initial=field.backdrop and field.backdrop.picture,
        )
        self.fields["width"] = length(
            _("Its width in metres"),
            float(field.backdrop.width if field.backdrop else min(3 * field.apart, MAX_APART)),
            _("A guess will do: Scale lets you drag along a length that you know."),
        )

    def action(self) -> SetBackdrop:
        picture, width = self.cleaned_data["picture"], round(self.cleaned_data["width"], 2)
        if picture is None:
            return SetBackdrop(None)
        height = round(width * picture.height / picture.width, 2)
        if not 0.1 <= height <= 2 * MAX_COORDINATE:
            raise IllegalAction("field.out_of_bounds", limit=MAX_COORDINATE)
        return SetBackdrop(Backdrop(picture.key, width, height))


class ScaleForm(DrawnForm):
    title = _("Scale")

    metres = length(_("Its real length in metres"), None)
    measured = length(_("The line now measures (m)"), None)

    def action(self) -> Rescale:
        return Rescale(self.cleaned_data["measured"], self.cleaned_data["metres"])


extensions.FORMS |= {
    "field": LayOutForm,
    "remove-field": button_for(RemoveField),
    "place": PlaceForm,
    "move-place": MovePlaceForm,
    "remove-place": RemovePlaceForm,
    "backdrop": BackdropForm,
    "scale": ScaleForm,
    "walk": MoveForm,
    "head": HeadForm,
}
