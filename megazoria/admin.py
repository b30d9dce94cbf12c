"""The site owner's admin, at /admin/: accounts, campaigns and memberships."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from characters.accounts import password_links
from characters.models import Campaign, Membership, User
from characters.web.links import shared_link
from combat.tables.admin.sites import BaseAdmin, BaseSite

SECTIONS = {
    "characters_user": (
        _("Accounts"),
        _("Help with a forgotten password, or switch an account off."),
    ),
    "characters_campaign": (_("Campaigns"), _("Rename or delete a campaign.")),
    "characters_membership": (_("Members"), _("Give a campaign a GM, or take someone out.")),
}


class OwnerSite(BaseSite):
    site_header = _("Site admin")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        sections = [(reverse(f"admin:{name}_changelist"), *SECTIONS[name]) for name in SECTIONS]
        context = {"title": self.site_header, "sections": sections}
        return TemplateResponse(request, "admin/index.html", context)


owner_site = OwnerSite("admin")


class OwnerAdmin(BaseAdmin):
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for each in queryset:
            self.delete_model(request, each)


def _warn_of_leaving(request: HttpRequest, leaving: QuerySet[Membership]) -> None:
    """Say, on the page that asks before deleting, what it will do to the members' campaigns."""
    if request.POST.get("post"):
        return
    for campaign in Campaign.objects.filter(memberships__in=leaving).distinct():
        gms, names = campaign.memberships.filter(is_gm=True), {"campaign": campaign}
        if gms.exists() and not gms.exclude(pk__in=leaving).exists():
            text = _("“%(campaign)s” will be left with no GM. You can name another under Members.")
            messages.warning(request, text % names)
        if campaign.screen_token:
            text = _("The table screen of “%(campaign)s” will get a new link. Tell its GM.")
            messages.warning(request, text % names)


@admin.register(User, site=owner_site)
class UserAdmin(OwnerAdmin, auth.UserAdmin[User]):
    list_display = ["username", "is_active", "is_superuser", "last_login", "forgotten_password"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username"]
    ordering = ["sort_key"]
    filter_horizontal = []
    fieldsets = [(None, {"fields": ["username", "is_active", "is_superuser"]})]
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2")}),)
    add_form_template = None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.password_link)
        return [
            path("<int:user_id>/password-link/", view, name="password-link"),
            # Without Django's page for a password, since people choose their own.
            *admin.ModelAdmin.get_urls(self),
        ]

    def password_link(self, request: HttpRequest, user_id: int) -> TemplateResponse:
        account = get_object_or_404(User, pk=user_id)
        context = self.admin_site.each_context(request) | {
            "title": _("Link for a new password"),
            "opts": self.opts,
            "account": account,
            "link": shared_link(request, password_links.new_link(account)),
        }
        return TemplateResponse(request, "admin/characters/user/password_link.html", context)

    @admin.display(description=_("Forgotten password"))
    def forgotten_password(self, user: User) -> str:
        url = reverse("admin:password-link", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Get a link"))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Stop an owner from locking themselves out."""
        return ["is_active", "is_superuser"] if obj == request.user else []

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        _warn_of_leaving(request, Membership.objects.filter(user__in=objs))
        return super().get_deleted_objects(objs, request)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        # Delete them one by one, so that their open pages and the table screens' links end.
        for membership in obj.memberships.all():
            membership.delete()
        obj.delete()


@admin.register(Campaign, site=owner_site)
class CampaignAdmin(OwnerAdmin):
    list_display = ["name", "address", "system", "gms"]
    list_filter = ["system"]
    search_fields = ["name", "slug"]
    fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        campaigns = super().get_queryset(request).filter(importing=False)
        return campaigns.prefetch_related("memberships__user")

    @admin.display(description=_("Address"), ordering="slug")
    def address(self, campaign: Campaign) -> str:
        return campaign.get_absolute_url()

    @admin.display(description=_("GM"))
    def gms(self, campaign: Campaign) -> str:
        return ", ".join(str(each) for each in campaign.memberships.all() if each.is_gm) or "—"

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Allow no adding here. Only the home page gives a new campaign its tables and GM."""
        return False

    def get_deleted_objects(self, objs: Iterable[Campaign], request: HttpRequest) -> Any:
        """List each campaign in one line. Django would list every entry of every log."""
        text = _("%(name)s, with its characters (%(characters)s) and encounters (%(encounters)s)")
        lines = [
            text
            % {"name": c, "characters": c.characters.count(), "encounters": c.encounters.count()}
            for c in objs
        ]
        return lines, {self.opts.verbose_name_plural: len(lines)}, set(), []


@admin.register(Membership, site=owner_site)
class MembershipAdmin(OwnerAdmin):
    list_display = ["user", "campaign", "is_gm"]
    list_filter = ["is_gm"]
    search_fields = ["user__username", "campaign__name"]
    ordering = ["campaign", "user"]
    fields = ["campaign", "user", "is_gm"]

    def get_readonly_fields(self, request: HttpRequest, obj: Membership | None = None) -> list[str]:
        return ["campaign", "user"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        """Use plain selects, without the admin's pop-up buttons."""
        return db_field.formfield(**options)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        _warn_of_leaving(request, Membership.objects.filter(pk__in=[each.pk for each in objs]))
        return super().get_deleted_objects(objs, request)
