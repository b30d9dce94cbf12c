"""Columns that are worked out from a row's text whenever it is written, even by `bulk_create`."""

from collections.abc import Callable, Iterable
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


class WordsField(models.TextField[str, str]):
    """The distinct words of the field named `source`, folded, for searching."""

    def __init__(self, source: str, **options: Any) -> None:
        self.source = source
        super().__init__(editable=False, blank=True, default="", **options)

    def deconstruct(self) -> Any:
        name, path, _args, _options = super().deconstruct()
        return name, path, [self.source], {}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        words = text.distinct_words(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, words)
        return words


def with_derived(model: type[models.Model], names: Iterable[str]) -> set[str]:
    """These fields' names, and those of the columns that are worked out from them."""
    chosen = set(names)
    return chosen | {
        field.name
        for field in model._meta.fields
        if (isinstance(field, FromName) and name_field(model) in chosen)
        or (isinstance(field, WordsField) and field.source in chosen)
    }


def name_field(model: type[models.Model]) -> str:
    return "username" if hasattr(model, "username") else "name"


class NamedModel(models.Model):
    """A row that is listed by name. Order by `sort_key`, never by the name itself."""

    sort_key = SortKeyField()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if chosen := options.get("update_fields"):
            options["update_fields"] = with_derived(type(self), chosen)
        super().save(**options)
