"""Columns that are worked out from a row's name whenever it is written, even by `bulk_create`."""

from collections.abc import Callable
from typing import Any

from django.db import models

from characters import text


class FromName(models.Field[Any, Any]):
    """A subclass sets `derive`, which turns the name into the column's value."""

    derive: Callable[[str], Any]

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        value = self.derive(getattr(model_instance, name_field(type(model_instance))))
        setattr(model_instance, self.attname, value)
        return value


class FoldedNameField(FromName, models.TextField[str, str]):
    derive = staticmethod(text.folded)


class CaselessNameField(FromName, models.TextField[str, str]):
    derive = staticmethod(text.caseless)


class SortKeyField(FromName, models.BinaryField[bytes, bytes]):
    """Binary, because every database sorts bytes alike, whatever its collation."""

    derive = staticmethod(text.sort_key)


def name_field(model: type[models.Model]) -> str:
    return "username" if hasattr(model, "username") else "name"


class NamedModel(models.Model):
    """A row that is listed by name. Order by `sort_key`, never by the name itself."""

    sort_key = SortKeyField()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if name_field(type(self)) in (chosen := set(options.get("update_fields") or ())):
            derived = {field.name for field in self._meta.fields if isinstance(field, FromName)}
            options["update_fields"] = chosen | derived
        super().save(**options)
