"""Renews `Campaign.revision` whenever a row that caches are made from is written, in any way."""

import threading
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar
from uuid import uuid4
from weakref import WeakValueDictionary

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, models

from characters.models.names import DerivingModel, DerivingQuerySet
from characters.signals import campaign_changed

M = TypeVar("M", bound="RevisingModel")


class _InMemory(threading.local):
    """The `Campaign` objects that this thread holds. Other threads can't see its writes yet."""

    def __init__(self) -> None:
        self.campaigns: WeakValueDictionary[int, Any] = WeakValueDictionary()


in_memory = _InMemory()


def renew(campaign_ids: Iterable[int], using: str | None) -> None:
    """Give these campaigns new revisions, which refreshes their caches and their open pages."""
    model, using = apps.get_model("characters.Campaign"), using or DEFAULT_DB_ALIAS
    for id in sorted(set(campaign_ids)):
        revision = uuid4()
        model._base_manager.using(using).filter(pk=id).update(revision=revision)
        # Any other database is a backup that is being upgraded.
        if using == DEFAULT_DB_ALIAS:
            for campaign in list(in_memory.campaigns.values()):
                if vars(campaign).get("id") == id:
                    campaign.revision = revision
            campaign_changed.send(model, campaign_id=id)


class RevisingQuerySet(DerivingQuerySet[M]):
    def update(self, **values: Any) -> int:
        ids = self._campaign_ids()
        updated = super().update(**values)
        renew(ids, self.db)
        return updated

    def delete(self) -> tuple[int, dict[str, int]]:
        ids = self._campaign_ids()
        deleted = super().delete()
        renew(ids, self.db)
        return deleted

    # As in Django, so that `objects.delete()` can't empty a table.
    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        rows = super().bulk_create(objs, *args, **options)
        renew(map(attrgetter(self.model.CAMPAIGN_ID), rows), self.db)
        return rows

    def _campaign_ids(self) -> list[int]:
        path = self.model.CAMPAIGN_ID.replace(".", "__")
        return list(self.order_by().values_list(path, flat=True).distinct())


class RevisingModel(DerivingModel):
    """A row whose every change renews its campaign's revision."""

    # The attribute that leads to the id of the row's campaign.
    CAMPAIGN_ID: ClassVar[str] = "campaign_id"

    objects: ClassVar[models.Manager[Self]] = RevisingQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        super().save(**options)
        renew([attrgetter(self.CAMPAIGN_ID)(self)], self._state.db)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        id = attrgetter(self.CAMPAIGN_ID)(self)
        deleted = super().delete(*args, **options)
        renew([id], self._state.db)
        return deleted
