"""Keeps bindings true as rows are saved: notes are bound, and waiting links take new names."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, F, Model, Q, QuerySet, When
from django.db.models.signals import post_save, pre_save

from characters.access import Viewer
from characters.journal import things
from characters.journal.bindings import DIGESTS, Text, name_digest
from characters.models import Campaign, Character, JournalPage, PageLink
from characters.prose.links import short_name
from characters.text import folded


@dataclass(frozen=True)
class LinkedTexts:
    """A model that `HoldsLinks`, the fields that are its texts, and its rows in a campaign."""

    model: type[Model]
    fields: Sequence[str]
    rows: Callable[[Campaign], QuerySet[Any]]


HOLDERS: dict[type[Model], LinkedTexts] = {}


def register_texts(holder: LinkedTexts) -> None:
    HOLDERS[holder.model] = holder
    # A page is bound by `writing`, which knows who wrote it.
    if holder.model is not JournalPage:
        post_save.connect(bind_notes, holder.model)


def register_target(kind: things.ThingKind) -> None:
    things.KINDS[kind.model] = kind
    pre_save.connect(_before_naming, kind.model)
    post_save.connect(_after_naming, kind.model)


def register_own() -> None:
    unshared = Case(When(~Q(audience=JournalPage.Audience.ALL), then=F("owner")))
    register_target(
        things.ThingKind("page", JournalPage, "key", "page", Viewer.readable_pages, 0, unshared)
    )
    register_target(things.ThingKind("character", Character, "uid", "sheet", _readable_sheets, 1))
    register_texts(LinkedTexts(JournalPage, ["text"], lambda campaign: campaign.pages.all()))
    notes = ["notes", "private_notes", "gm_notes"]
    register_texts(LinkedTexts(Character, notes, lambda campaign: campaign.characters.all()))
    register_texts(LinkedTexts(Campaign, ["description", "gm_notes"], _itself))


def link_rows(page: JournalPage, places: Iterable[int]) -> list[PageLink]:
    """Unsaved rows for the links at these places in the page's document."""
    text = Text.of(page)
    links, references = text.document.links, text.references()
    secret: dict[tuple[str, str], bool] = {}
    for place in sorted(places):
        link = links[place]
        for target in (references[place] or [""]) if link.is_to_thing else ():
            key = short_name(link.address), target
            secret[key] = secret.get(key, True) and link.secret
    return [PageLink(page=page, name=n, target=t, secret=flag) for (n, t), flag in secret.items()]


def pages_linking_to(viewer: Viewer, row: Any) -> QuerySet[JournalPage]:
    leads_here = Q(target=things.reference_to(row))
    if not isinstance(row, JournalPage):
        # A bulk import names characters without binding the links that wait for them.
        leads_here |= Q(target="", name=short_name(row.name))
    links = PageLink.objects.filter(leads_here)
    if not viewer.is_gm:
        links = links.filter(secret=False)
    pages = viewer.readable_pages().filter(pk__in=links.values("page"))
    return pages.only("campaign", "name", "kind", "date").order_by("-date", "-pk")


def bind_waiting(campaign: Campaign, names: Collection[str]) -> bool:
    """Bind the links that wait for these names, as far as can be. Return whether there were any."""
    digests, found = set(map(name_digest, names)), False
    mentions = Q(*(Q(bindings__icontains=digest) for digest in digests), _connector=Q.OR)
    for holder in HOLDERS.values():
        stored = holder.rows(campaign).filter(mentions).order_by().values_list("pk", "bindings")
        waiting = [id for id, bindings in stored if _waiting(bindings) & digests]
        for row in holder.rows(campaign).filter(pk__in=waiting).iterator(20):
            found = True
            if _bind(campaign, row, holder.fields) and isinstance(row, JournalPage):
                _refresh_rows(row)
    return found


def awaited(campaign: Campaign, names: Iterable[str]) -> set[str]:
    """Those of these names that some link waits for."""
    by_digest = {name_digest(name): name for name in names}
    return {
        by_digest[digest]
        for holder in HOLDERS.values()
        for bindings in holder.rows(campaign).values_list("bindings", flat=True)
        for digest in _waiting(bindings) & by_digest.keys()
    }


def _waiting(bindings: Mapping[str, list[list[str]]] | None) -> set[str]:
    """The digests of the names that these links wait for."""
    return {each[0] for own in (bindings or {}).values() for each in own if len(each) == DIGESTS}


def _bind(campaign: Campaign, row: Any, fields: Iterable[str]) -> bool:
    """Bind these texts of a saved row, and return whether anything changed."""
    gm = Viewer(campaign, is_gm=True)
    bindings = row.bindings | {field: Text.of(row, field).bound(gm) for field in fields}
    bindings = {field: own for field, own in bindings.items() if own}
    if bindings == row.bindings:
        return False
    row.bindings = bindings
    HOLDERS[type(row)].rows(campaign).filter(pk=row.pk).update(bindings=bindings)
    return True


def _refresh_rows(page: JournalPage) -> None:
    """Bring a page's `PageLink` rows up to date with its bindings, without parsing it."""
    names = set(page.links.values_list("name", flat=True))
    links = enumerate(Text.of(page).document.links)
    rows = link_rows(page, (place for place, link in links if short_name(link.address) in names))
    page.links.all().delete()
    page.links.bulk_create(rows)


def bind_notes(instance: Any, raw: bool = False, update_fields: Any = None, **signal: Any) -> None:
    """Bind the links in a saved row's texts. `save` does it, so call it after a bulk write."""
    saved = [f for f in HOLDERS[type(instance)].fields if not update_fields or f in update_fields]
    if saved and not raw and instance.bindings is not None:
        has_links = instance.bindings or any("[[" in getattr(instance, field) for field in saved)
        if has_links:
            _bind(getattr(instance, "campaign", instance), instance, saved)


def _before_naming(instance: Any, raw: bool, update_fields: Any, **signal: Any) -> None:
    """Before a name changes, bind each waiting link to what it leads to now."""
    if raw or (update_fields and "name" not in update_fields):
        return
    if instance._state.adding or instance.folded_name != folded(instance.name):
        names = {instance.folded_name, instance.name} - {""}
        instance._is_awaited = bool(names) and bind_waiting(instance.campaign, names)


def _after_naming(instance: Any, **signal: Any) -> None:
    if vars(instance).pop("_is_awaited", False):
        bind_waiting(instance.campaign, [instance.name])


def _readable_sheets(viewer: Viewer) -> QuerySet[Character]:
    return viewer.campaign.characters.filter(viewer.readable_sheets)


def _itself(campaign: Campaign) -> QuerySet[Campaign]:
    return Campaign.objects.using(campaign._state.db).filter(pk=campaign.pk)
