"""Views that list a user's campaigns, create one and change its settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Viewer, gm_view
from characters.models import Campaign, User
from characters.web.pages import page_context
from combat.campaign.game import create_campaign
from combat.models import Encounter
from combat.pages import form_view
from combat.systems import SYSTEMS
from megazoria.hub.forms import CampaignForm, NewCampaignForm
from megazoria.starters import starting


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    running = Q(campaign__encounters__phase=Encounter.Phase.RUNNING)
    memberships = (
        request.user.memberships.select_related("campaign")
        .annotate(running=Count("campaign__encounters", filter=running))
        .order_by("-running", "-campaign__created")
    )
    campaigns = [(each, SYSTEMS[each.campaign.system]) for each in memberships]
    return render(request, "hub/home.html", {"campaigns": campaigns})


@require_http_methods(["GET", "POST"])
@login_required
def create(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = NewCampaignForm(request.POST or None)
    if form.is_valid():
        form.instance.language, form.instance.shop_open = request.LANGUAGE_CODE, False
        with transaction.atomic():
            campaign = create_campaign(form.instance, request.user)
            if form.cleaned_data["with_adventure"]:
                starting.start(Viewer(campaign, is_gm=True, user=request.user))
        return redirect(campaign)
    return render(request, "hub/new_campaign.html", {"form": form})


@form_view(gm_view)
def edit(request: HttpRequest, viewer: Viewer, kind: type[CampaignForm]) -> HttpResponse:
    """Change the campaign's settings, or the GM's note for next time."""
    campaign = Campaign.objects.get(pk=viewer.campaign.pk)
    form = kind(request.POST or None, instance=campaign)
    if form.is_valid():
        campaign.save(update_fields=list(form.edits))
        if kind is CampaignForm:
            messages.success(request, _("The campaign's settings are saved."))
        return redirect(campaign)
    return render(request, kind.page, page_context(viewer, form=form))
