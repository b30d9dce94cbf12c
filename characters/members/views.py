"""The GM's Players page: invites, members, who plays whom, and the table screen's link."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.access import Viewer, gm_view
from characters.members.forms import AssignForm, InviteForm, player_characters
from characters.models import Membership
from characters.models.membership import new_token
from characters.web.links import shared_link
from characters.web.pages import page_context

POLLED_PARTS = "invites", "members", "assignments"


@require_http_methods(["GET", "POST"])
@never_cache
@gm_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Show the page, or a `part` of it that has changed since it was `seen`. A POST invites."""
    campaign, part = viewer.campaign, request.GET.get("part")
    if request.GET.get("seen") == str(campaign.revision):
        return HttpResponse(status=204)
    form = InviteForm(request.POST or None, campaign)
    if form.is_valid():
        form.save()
        return _back(viewer)
    invites = campaign.invites.usable().select_related("character").order_by("-pk")
    members = campaign.memberships.select_related("user").order_by("-is_gm", "user__sort_key")
    token = campaign.screen_token
    context = page_context(viewer) | {
        "form": form,
        "members": members,
        "several_gms": sum(member.is_gm for member in members) > 1,
        "characters": player_characters(campaign),
        "invites": [(each, shared_link(request, each.get_absolute_url())) for each in invites],
        "screen": token and shared_link(request, reverse("screen", args=[token])),
    }
    name = f"members/members.html#{part}" if part in POLLED_PARTS else "members/members.html"
    return render(request, name, context)


@require_POST
@gm_view
def revoke_invite(request: HttpRequest, viewer: Viewer, invite_id: int) -> HttpResponse:
    get_object_or_404(viewer.campaign.invites, pk=invite_id).delete()
    messages.success(request, _("That invite no longer works."))
    return _back(viewer)


@require_POST
@gm_view
def screen_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.campaign.screen_token = "" if "revoke" in request.POST else new_token()
    viewer.campaign.save(update_fields=["screen_token"])
    return _back(viewer)


@require_POST
@gm_view
def assign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AssignForm(request.POST, viewer.campaign)
    if form.is_valid():
        character = form.cleaned_data["character"]
        character.owner = form.cleaned_data["owner"]
        character.save(update_fields=["owner"])
        messages.success(request, _("Saved who plays %(name)s.") % {"name": character.name})
    else:
        messages.error(request, _("That character or that member is no longer in the campaign."))
    return _back(viewer)


@require_POST
@gm_view
@transaction.atomic
def set_role(request: HttpRequest, viewer: Viewer, member_id: int) -> HttpResponse:
    member = _locked_member(viewer, member_id)
    member.is_gm = request.POST.get("role") == "gm"
    if member.is_gm or _another_gm_stays(request, member):
        member.save()
        if member.user == viewer.user and not member.is_gm:
            return redirect(viewer.campaign)
    return _back(viewer)


@require_POST
@gm_view
@transaction.atomic
def remove(request: HttpRequest, viewer: Viewer, member_id: int) -> HttpResponse:
    member = _locked_member(viewer, member_id)
    if not _another_gm_stays(request, member):
        return _back(viewer)
    member.delete()
    messages.success(request, _("%(name)s is no longer a member.") % {"name": member})
    if viewer.campaign.screen_token:
        messages.warning(
            request,
            _("The table screen has a new link, since they may know the old one. Open it again."),
        )
    if member.user == viewer.user:
        return redirect("home")
    if viewer.campaign.invites.usable().exists():
        messages.warning(request, _("They could come back with an open invite. You can revoke it."))
    return _back(viewer)


def _locked_member(viewer: Viewer, member_id: int) -> Membership:
    # So that two GMs who demote each other take turns.
    viewer.campaign.lock()
    return get_object_or_404(viewer.campaign.memberships, pk=member_id)


def _another_gm_stays(request: HttpRequest, member: Membership) -> bool:
    stays = member.campaign.memberships.filter(is_gm=True).exclude(pk=member.pk).exists()
    if not stays:
        messages.error(request, _("A campaign needs a GM. Name another one first."))
    return stays


def _back(viewer: Viewer) -> HttpResponse:
    return redirect("members", viewer.campaign.slug)
