"""A weapon's faces, stored as data and written as "1-4 slash 2; 5-6 puncture 2"."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from characters.text import folded
from combat.rules.dice import SIDES
from combat.rules.pool.sheet import Face
from combat.rules.pool.tables import MAX_AMOUNT
from combat.rules.pool.words import Kind

KINDS = {
    Kind.PUNCTURE.value: _("puncture"),
    Kind.SLASH.value: _("slash"),
    Kind.BLUNT.value: _("blunt"),
}
EXAMPLE = _("1-4 slash 2; 5-6 puncture 2")
_FACE = re.compile(r"([1-6])(?: ?[-–] ?([1-6]))? ([a-z]+) ([0-9]{1,3})")


def spans(faces: Sequence[Face]) -> Iterator[tuple[str, Face]]:
    """Return each face with the rolls that give it, such as "1-4" or "6"."""
    first = 1
    for face in faces:
        yield (str(first) if first == face.up_to else f"{first}-{face.up_to}"), face
        first = face.up_to + 1


def write_faces(faces: Sequence[Face]) -> str:
    return "; ".join(f"{span} {KINDS[face.kind]} {face.potency}" for span, face in spans(faces))


def read_faces(text: str) -> list[Face]:
    """Parse written faces. The kinds of damage may be in any of the site's languages."""
    kinds = _kinds_by_name()
    faces: list[Face] = []
    for part in filter(None, map(folded, re.split(r"[;,·|\n]", text))):
        match = _FACE.fullmatch(part)
        if not match or match[3] not in kinds or int(match[4]) > MAX_AMOUNT:
            raise ValidationError(
                _("“%(part)s” is not a face. Give rolls, kind and potency, like “%(example)s”."),
                params={"part": part[:40], "example": EXAMPLE},
            )
        first, last = int(match[1]), int(match[2] or match[1])
        if first != (faces[-1].up_to if faces else 0) + 1 or last < first:
            raise _uncovered()
        faces.append(Face(last, kinds[match[3]], int(match[4])))
    if not faces or faces[-1].up_to != SIDES:
        raise _uncovered()
    return faces


def _uncovered() -> ValidationError:
    return ValidationError(_("The faces must cover the rolls 1 to 6 in order, each roll once."))


def _kinds_by_name() -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            kinds |= {folded(str(name)): Kind(key) for key, name in KINDS.items()}
    return kinds


class FacesInput(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return write_faces(msgspec.convert(value, list[Face]))
        return value

    def to_python(self, value: Any) -> Any:
        text = super().to_python(self.prepare_value(value))
        return msgspec.to_builtins(read_faces(text)) if text else []


class FacesField(models.JSONField):
    def formfield(self, **options: Any) -> Any:
        # Skip JSONField's form field, which would ask the user for JSON.
        return models.Field.formfield(self, **{"form_class": FacesInput, **options})
