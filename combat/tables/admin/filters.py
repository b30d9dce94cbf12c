from collections.abc import Iterator
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from combat.models import Carried, Item
from combat.tables.admin.requests import catalogue_of


class StockFilter(SimpleListFilter):
    title = _("Compared with stock")
    parameter_name = "stock"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("edited", _("Edited")), ("own", _("Your own"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        catalogue = catalogue_of(request)
        if self.value() == "edited":
            edited = filter(catalogue.is_edited, catalogue.own.values())
            return queryset.filter(pk__in=[item.pk for item in edited])
        return queryset.exclude(key__in=catalogue.stock) if self.value() == "own" else queryset


class CarriedFilter(SimpleListFilter):
    title = _("Carried by")
    parameter_name = "carried_by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("someone", _("Someone")), ("nobody", _("Nobody"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        carried = Exists(Carried.objects.filter(item=OuterRef("pk")))
        if self.value() is None:
            return queryset
        return queryset.filter(carried if self.value() == "someone" else ~carried)


class ArchivedFilter(SimpleListFilter):
    """Hides archived items unless the GM asks for them."""

    title = _("archived")
    parameter_name = "archived"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("yes"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        current, *others = super().choices(changelist)
        yield from (current | {"display": _("no")}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        return queryset.filter(archived=self.value() == "yes")


FILTERS: list[type[SimpleListFilter]] = [StockFilter, CarriedFilter, ArchivedFilter]
