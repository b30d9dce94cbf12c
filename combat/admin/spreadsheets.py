"""Downloading a table, and importing one after a preview.

The browser sends the file again to confirm, so nothing is kept between the two steps.
"""

from typing import Any

from django.contrib import messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from characters.access import Viewer, gm_view
from characters.pages import is_htmx
from characters.submissions import commits_by_itself
from combat import spreadsheets
from combat.admin.pages import list_url, log, page
from combat.spreadsheets import Plan, Refused, TableResource

PREVIEW_ROWS = 200


@require_safe
@gm_view
def download(request: HttpRequest, viewer: Viewer, table: str, ending: str) -> HttpResponse:
    if ending not in spreadsheets.FORMATS:
        raise Http404
    format = spreadsheets.FORMATS[ending]
    name = content_disposition_header(True, f"{viewer.campaign.slug}-{table}.{ending}")
    content = format.write(_resource(viewer, table).export())
    return HttpResponse(content, format.content_type, headers={"Content-Disposition": name})


@commits_by_itself
@require_http_methods(["GET", "POST"])
@gm_view
def upload(request: HttpRequest, viewer: Viewer, table: str) -> HttpResponse:
    resource, back = _resource(viewer, table), list_url(viewer.campaign, table)
    outcome: dict[str, Any] = {}
    if request.method == "POST":
        try:
            plan = _plan(request, resource)
            confirmed = request.POST.get("confirm")
            if confirmed == plan.digest:
                _commit(request, resource, plan)
                return HttpResponseClientRedirect(back) if is_htmx(request) else redirect(back)
            outcome = {"plan": plan, "shown": plan.effective[:PREVIEW_ROWS], "stale": confirmed}
        except Refused as refusal:
            outcome = {"problems": refusal.problems}
    return page(
        request,
        viewer,
        "import.html#preview" if is_htmx(request) and outcome else "import.html",
        title=_("Import %(table)s") % {"table": resource.title},
        table=table,
        headings=resource.get_export_headers(),
        **outcome,
    )


def _resource(viewer: Viewer, table: str) -> TableResource:
    if table not in spreadsheets.table_names(viewer):
        raise Http404
    return spreadsheets.resource_for(viewer, table)


def _plan(request: HttpRequest, resource: TableResource) -> Plan:
    for file in request.FILES.getlist("file"):
        return resource.plan(file)
    raise Refused(_("Choose a CSV or XLSX file."))


def _commit(request: HttpRequest, resource: TableResource, plan: Plan) -> None:
    resource.commit(plan)
    for flag, is_new in ((ADDITION, True), (CHANGE, False)):
        records = [draft.record for draft in plan.effective if draft.is_new is is_new]
        log(resource.viewer, records, flag, _("Imported from a spreadsheet."))
    messages.success(request, f"{_('Imported from a spreadsheet.')} {plan.summary}")
