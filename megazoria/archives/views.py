"""Views that export a campaign as an archive, and import one as a new campaign."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Viewer, gm_view
from characters.models import User
from characters.web.submissions import commits_by_itself
from megazoria import archives


class ImportForm(forms.Form):
    archive = forms.FileField(
        label=gettext_lazy("Campaign archive"),
        help_text=gettext_lazy("The file that “Export” on a campaign's page gave you."),
    )


@require_safe
@never_cache
@gm_view
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        archive = archives.export_campaign(viewer.campaign)
    except archives.ArchiveRefused as refusal:
        messages.error(request, _("This campaign is too large to export.") + f" {refusal}")
        return redirect(viewer.campaign)
    name = f"{viewer.campaign.slug}-{timezone.now():%Y-%m-%d}{archives.SUFFIX}"
    response = HttpResponse(archive, content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@commits_by_itself
@require_http_methods(["GET", "POST"])
@login_required
def import_(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            campaign = archives.import_campaign(form.cleaned_data["archive"], request.user)
        except archives.ArchiveRefused as refusal:
            form.add_error("archive", str(refusal))
        else:
            done = _("The campaign is imported. Invite its players and give them their characters.")
            messages.success(request, done)
            return redirect(campaign)
    return render(request, "site/import_campaign.html", {"form": form})
