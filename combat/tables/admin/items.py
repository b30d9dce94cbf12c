"""The base admin for every kind of equipment. Each page shows one campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import wraps
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer, campaigns_run_by
from characters.models import Campaign, User
from characters.text import number_in, search_words
from characters.web.pages import page_context
from combat.campaign.catalogue import Catalogue
from combat.campaign.game import game_of
from combat.campaign.systems import SYSTEMS
from combat.inventory.queries import usage
from combat.models import Carried, Item
from combat.tables.admin.pages import CAMPAIGN, list_url, page
from combat.tables.admin.sites import BaseAdmin, NameSortingChangeList
from combat.tables.forms.items import ItemForm, ListedItemForm, ListedItemFormSet

# The parameter in which Django's admin keeps a list's filters while on other pages.
PRESERVED = "_changelist_filters"


def viewer_of(request: Any) -> Viewer:
    """The GM whom `ItemAdmin` has let in, with the campaign of the page."""
    return cast(Viewer, request.viewer)


class ArchivedFilter(admin.SimpleListFilter):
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


class CampaignChangeList(NameSortingChangeList):
    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        """Keep the campaign in every link, so that clearing the filters doesn't clear it."""
        found = super().get_filters_params(params)
        return {name: found[name] for name in found if name not in (CAMPAIGN, PRESERVED)}


class ItemAdmin(BaseAdmin):
    """The admin of one kind of item. Subclasses set `form`, `list_editable` and `list_filter`."""

    save_as = True
    list_per_page = 50
    search_fields = ["folded_name"]
    actions = ["archive", "bring_back", "remove"]
    change_list_template = "admin/gm/item_list.html"
    change_form_template = "admin/gm/item_form.html"

    def __init__(self, model: type[Item], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.system, self.table = next(
            (system, table)
            for system in SYSTEMS.values()
            for table, items in system.items.items()
            if items.model is model
        )
        self.list_display = ["name", *self.list_editable]

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, Callable[..., Any], str]] = [
            ("", self.changelist_view, "changelist"),
            ("add/", self.add_view, "add"),
            ("<object_id>/change/", self.change_view, "change"),
            ("<object_id>/delete/", self.delete_view, "delete"),
        ]
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(
                route, self.admin_site.admin_view(self._in_campaign(view)), name=f"{prefix}_{name}"
            )
            for route, view, name in views
        ]

    def _in_campaign(self, view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def wrapper(request: Any, **route: str) -> Any:
            assert isinstance(request.user, User)
            campaign = self._campaign(request, request.user, route.get("object_id"))
            if campaign is None:
                return redirect("gm:index")
            request.viewer = Viewer(campaign, is_gm=True, user=request.user)
            with campaign.changing() if request.method == "POST" else nullcontext():
                response = view(request, **route)
            if isinstance(response, TemplateResponse) and response.context_data:
                response.context_data |= page_context(request.viewer) | {
                    "table": self.table,
                    "list_url": list_url(campaign, self.table),
                }
            return response

        return wrapper

    def _campaign(self, request: HttpRequest, user: User, item: str | None) -> Campaign | None:
        """Return the item's campaign, or the query's, or the GM's only one of this system."""
        own = campaigns_run_by(user).filter(system=self.system.key)
        if item is not None:
            if not self.model.objects.filter(pk=number_in(item) or 0).exists():
                raise Http404
            return get_object_or_404(own, items=int(item))
        preserved = QueryDict(request.GET.get(PRESERVED))
        if slug := request.GET.get(CAMPAIGN) or preserved.get(CAMPAIGN):
            return get_object_or_404(own, slug=slug.replace("\0", " "))
        return own.get() if own.count() == 1 else None

    def _is_in_campaign(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return isinstance(getattr(request, "viewer", None), Viewer)

    has_add_permission = has_view_permission = _is_in_campaign
    has_change_permission = has_delete_permission = _is_in_campaign

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        carried = Carried.objects.select_related("character").order_by("character__sort_key")
        items = super().get_queryset(request).filter(campaign=viewer_of(request).campaign)
        return items.order_by("sort_key").prefetch_related(Prefetch("carried", carried))

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Add the campaign to the query that Django keeps across redirects."""
        filters = QueryDict(QueryDict(super().get_preserved_filters(request)).get(PRESERVED)).copy()
        filters[CAMPAIGN] = viewer_of(request).campaign.slug
        return urlencode({PRESERVED: filters.urlencode()})

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*self.list_filter, ArchivedFilter]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the page's own filters. Any other could probe another campaign's data."""
        return lookup in ("archived", *(f"{name}__exact" for name in self.list_filter))

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[NameSortingChangeList]:
        return CampaignChangeList

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        catalogue = Catalogue(viewer_of(request).campaign, self.table)

        @admin.display(description=_("Compared with stock"))
        def compared_with_stock(item: Item) -> str:
            return _compared(catalogue, item) or "—"

        return [*self.list_display, compared_with_stock, "carriers"]

    @admin.display(description=_("Carried by"))
    def carriers(self, item: Item) -> str:
        return usage.some_of([row.character for row in item.carried.all()]) or "—"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Item], search_term: str
    ) -> tuple[QuerySet[Item], bool]:
        return super().get_search_results(request, queryset, " ".join(search_words(search_term)))

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        return self._campaign_form(request, super().get_form(request, *args, **options))

    def get_changelist_form(self, request: HttpRequest, **options: Any) -> Any:
        form = super().get_changelist_form(request, form=ListedItemForm, **options)
        return self._campaign_form(request, form)

    def get_changelist_formset(self, request: HttpRequest, **options: Any) -> Any:
        return super().get_changelist_formset(request, formset=ListedItemFormSet, **options)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response = super().changelist_view(request, extra_context)
        listing = (getattr(response, "context_data", None) or {}).get("cl")
        if listing and listing.formset.is_bound:
            # Django pairs refused forms with today's rows by position, which may have changed.
            ids = [form.instance.pk for form in listing.formset]
            stored = self.get_queryset(request).in_bulk(ids)
            listing.result_list = [stored[id] for id in ids]
            listing.result_count = max(listing.result_count, len(ids))
        return response

    def _campaign_form(self, request: HttpRequest, form: Any) -> type[ItemForm]:
        campaign = viewer_of(request).campaign
        return cast(type[ItemForm], form).for_campaign(campaign, game_of(campaign))

    def render_change_form(
        self, request: HttpRequest, context: Any, *a: Any, **options: Any
    ) -> Any:
        if item := context["original"]:
            # A form that was refused has left its values on `item`.
            stored, campaign = type(item).objects.get(pk=item.pk), viewer_of(request).campaign
            context["usage"] = usage.usages(campaign, [stored])[0]
            context["compared_with_stock"] = _compared(Catalogue(campaign, self.table), item)
        return super().render_change_form(request, context, *a, **options)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        return self.remove(request, self.get_queryset(request).filter(pk=object_id))

    @admin.action(description=_("Archive"))
    def archive(self, request: HttpRequest, queryset: QuerySet[Item]) -> None:
        self._set_archived(request, list(queryset), True)

    @admin.action(description=_("Bring back from the archive"))
    def bring_back(self, request: HttpRequest, queryset: QuerySet[Item]) -> None:
        self._set_archived(request, list(queryset), False)

    def _set_archived(self, request: HttpRequest, items: Sequence[Item], archived: bool) -> None:
        if items:
            done = _("Archived: %(names)s.") if archived else _("Brought back: %(names)s.")
            Item.objects.filter(pk__in=[item.pk for item in items]).update(archived=archived)
            messages.success(request, done % {"names": usage.some_of(items)})

    @admin.action(description=_("Delete"))
    def remove(self, request: HttpRequest, queryset: QuerySet[Item]) -> HttpResponse:
        """Delete the items once the GM confirms. Those in use are archived instead."""
        viewer = viewer_of(request)
        usages = usage.usages(viewer.campaign, list(queryset))
        back = list_url(viewer.campaign, self.table)
        if "post" not in request.POST:
            context = {"usages": usages, "back": back, "checkbox": ACTION_CHECKBOX_NAME}
            return page(request, viewer, "item_removal.html", title=_("Delete"), **context)
        kept = [each for each in usages if each.in_use]
        self._set_archived(request, [each.item for each in kept], True)
        for each in kept[: usage.NAMES_SHOWN]:
            text = _("“%(name)s” is in use, so it was archived and not deleted. %(where)s")
            messages.warning(request, text % {"name": each.item, "where": each.where})
        if unused := [each.item for each in usages if not each.in_use]:
            messages.success(request, _("Deleted: %(names)s.") % {"names": usage.some_of(unused)})
            self.model.objects.filter(pk__in=[item.pk for item in unused]).delete()
        return redirect(back)


def _compared(catalogue: Catalogue, item: Item) -> str:
    if item.key not in catalogue.stock:
        return format_html('<span class="tag">{}</span>', _("Your own"))
    if not catalogue.is_edited(item):
        return ""
    stock = catalogue.stock[item.key]
    was = stock.summary() if stock.name == item.name else f"{stock.name}, {stock.summary()}"
    tag = '<span class="tag hot">{}</span> <small>{}: {}</small>'
    return format_html(tag, _("Edited"), _("Stock"), was)
