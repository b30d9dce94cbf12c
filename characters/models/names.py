"""Columns that are worked out from a row's text, however that is written."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal, Self, TypeVar

from django.db import models
from django.db.models import lookups

from characters import text
from characters.prose import document

M = TypeVar("M", bound=models.Model)


class Derived(models.Field[Any, Any]):
    """A column that `derive` works out from the field named `source`."""

    @property
    def source(self) -> str:
        return "username" if hasattr(self.model, "username") else "name"

    def derive(self, value: str) -> Any:
        raise NotImplementedError

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        value = self.derive(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, value)
        return value


class FoldedNameField(Derived, models.TextField[str, str]):
    def derive(self, value: str) -> str:
        return text.folded(value)


class _WithPlainApostrophes(lookups.Contains):
    """Compares a folded name as `text.searchable` would have it, which a search's words are."""

    def process_lhs(self, compiler: Any, connection: Any, lhs: Any = None) -> Any:
        sql, params = super().process_lhs(compiler, connection, lhs)
        return f"REPLACE({sql}, %s, %s)", [*params, text.CURLY_APOSTROPHE, "'"]


# Both sides are folded already, and Django's admin searches with `icontains`.
for _name in "contains", "icontains":
    FoldedNameField.register_lookup(_WithPlainApostrophes, _name)


class CaselessNameField(Derived, models.TextField[str, str]):
    def derive(self, value: str) -> str:
        return text.caseless(value)


class SortKeyField(Derived, models.BinaryField[bytes, bytes]):
    """The key that a name sorts by. It is binary, because every database sorts bytes alike."""

    def derive(self, value: str) -> bytes:
        return text.sort_key(value)


class WordsField(Derived, models.TextField[str, str]):
    """For searching: the distinct words that a text shows to players, only to GMs, or to either."""

    def __init__(
        self, source: str, part: Literal["open", "secret", "all"] = "all", **options: Any
    ) -> None:
        self._source, self.part = source, part
        super().__init__(editable=False, blank=True, default="", **options)

    @property
    def source(self) -> str:
        return self._source

    def deconstruct(self) -> Any:
        name, path, _args, _options = super().deconstruct()
        return name, path, [self.source] + [self.part] * (self.part != "all"), {}

    def derive(self, value: str) -> str:
        read = document.read(value)
        if self.part == "secret":
            return read.secret_words
        return read.for_reader(is_gm=self.part == "all").words


def derived_from(model: type[models.Model], names: Iterable[str]) -> Iterator[Derived]:
    chosen = set(names)
    return (f for f in model._meta.fields if isinstance(f, Derived) and f.source in chosen)


def with_derived(model: type[models.Model], names: Iterable[str]) -> set[str]:
    """These fields' names, and those of the columns that are worked out from them."""
    chosen = set(names)
    return chosen | {field.name for field in derived_from(model, chosen)}


class DerivingQuerySet(models.QuerySet[M]):
    """Keeps derived columns true through the writes that skip `save`."""

    def update(self, **values: Any) -> int:
        for field in derived_from(self.model, values):
            if field.name in values:
                continue
            if not isinstance(source := values[field.source], str):
                raise TypeError(f"{field.name} can't be worked out from an expression.")
            values[field.name] = field.derive(source)
        return super().update(**values)

    def bulk_update(
        self, objs: Iterable[M], fields: Iterable[str], batch_size: int | None = None
    ) -> int:
        rows, names = list(objs), set(fields)
        for field in derived_from(self.model, names):
            for row in rows:
                field.pre_save(row, add=False)
        return super().bulk_update(rows, with_derived(self.model, names), batch_size)

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        if chosen := options.get("update_fields"):
            options["update_fields"] = with_derived(self.model, chosen)
        return super().bulk_create(objs, *args, **options)


class DerivingModel(models.Model):
    """A model with `Derived` columns."""

    objects: ClassVar[models.Manager[Self]] = DerivingQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if chosen := options.get("update_fields"):
            options["update_fields"] = with_derived(type(self), chosen)
        super().save(**options)


class NamedModel(DerivingModel):
    """A row that is listed by name. Order by `sort_key`, never by the name itself."""

    sort_key = SortKeyField()

    class Meta:
        abstract = True


class HoldsLinks(models.Model):
    """A row with texts that can have `[[links]]`. See `characters.journal.bindings`."""

    # What each link means, by field. It is null until what release 1.1 stored has been upgraded.
    bindings = models.JSONField(default=dict, null=True, blank=True, editable=False)

    class Meta:
        abstract = True
