from typing import Any

from django.contrib.admin import AdminSite, ModelAdmin, ShowFacets
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext_lazy as _

from characters.access import campaigns_run_by
from characters.models import User
from characters.text import number_in
from combat.campaign.systems import SYSTEMS
from combat.tables.admin import overview, spreadsheets, tables


class NameSortingChangeList(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        """Sort a column of names in the same order as the rest of the site."""
        if field_name in ("name", "username"):
            return "sort_key"
        return super().get_ordering_field(field_name)


class BaseAdmin(ModelAdmin[Any]):
    show_facets = ShowFacets.NEVER
    view_on_site = False

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[NameSortingChangeList]:
        return NameSortingChangeList

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # Django doesn't validate these, and would answer 500 to a bad one.
        if None in map(number_in, request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest
        return super().changelist_view(request, extra_context)


class BaseSite(AdminSite):
    """An admin site that uses the main sign-in page, and has only the routes we need."""

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        inner = super().admin_view(view, cacheable)

        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise PermissionDenied
            if "%00" in request.GET.urlencode():
                # PostgreSQL refuses a query that holds a NUL character.
                raise BadRequest
            return inner(request, *args, **kwargs)

        return checked

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", self.login, name="login"),
            path("jsi18n/", self.admin_view(self.i18n_javascript, cacheable=True), name="jsi18n"),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(admin.urls))
                for model, admin in self._registry.items()
            ),
        ]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Return nothing, since each site's index builds its own list."""
        return []

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(f"{self.name}:index")


class GMSite(BaseSite):
    site_header = _("Equipment and tables")

    def has_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and campaigns_run_by(request.user).exists()

    def get_urls(self) -> list[URLPattern | URLResolver]:
        pages = [
            path("", overview.show, name="campaign"),
            path("new-stock/", overview.add_new_stock, name="new-stock"),
            path("tables/<slug:key>/", tables.edit, name="table"),
            path("tables/<slug:key>/restore/", tables.restore, name="restore-table"),
            path("<slug:table>/restore/", tables.restore_equipment, name="restore-equipment"),
            path("<slug:table>/import/", spreadsheets.upload, name="import"),
            path("<slug:table>.<slug:ending>", spreadsheets.download, name="export"),
        ]
        return [path("campaigns/<slug:slug>/", include(pages)), *super().get_urls()]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        assert isinstance(request.user, User)
        campaigns = campaigns_run_by(request.user)
        context = {
            "title": self.site_header,
            "campaigns": [(each, SYSTEMS[each.system]) for each in campaigns],
        }
        return TemplateResponse(request, "admin/gm/index.html", context)


gm_site = GMSite("gm")
gm_site.disable_action("delete_selected")
