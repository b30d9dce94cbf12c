"""Views that download a table, and import one after a preview.

The browser sends the file again to confirm, so nothing is stored between the two steps.
"""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from characters.access import Viewer, gm_view
from characters.web.pages import is_htmx
from characters.web.submissions import commits_by_itself
from combat.tables import spreadsheets
from combat.tables.admin.pages import list_url, page
from combat.tables.spreadsheets import FileRefused, Import, Table

PREVIEW_ROWS = 200


@require_safe
@gm_view
def download(request: HttpRequest, viewer: Viewer, table: str, ending: str) -> HttpResponse:
    if ending not in spreadsheets.FORMATS:
        raise Http404
    format = spreadsheets.FORMATS[ending]
    name = content_disposition_header(True, f"{viewer.campaign.slug}-{table}.{ending}")
    content = format.write(_open_table(viewer, table).export())
    return HttpResponse(content, format.content_type, headers={"Content-Disposition": name})


@commits_by_itself
@require_http_methods(["GET", "POST"])
@gm_view
def upload(request: HttpRequest, viewer: Viewer, table: str) -> HttpResponse:
    opened = _open_table(viewer, table)
    outcome: dict[str, Any] = {}
    if request.method == "POST":
        post = request.POST
        chosen = dict(zip(post.getlist("heading"), post.getlist("column"), strict=False))
        importing = Import(opened, chosen)
        try:
            if not (files := request.FILES.getlist("file")):
                raise FileRefused(_("Choose a CSV or XLSX file."))
            importing.check(files[0])
            confirmed = post.get("confirm")
            # With nothing left to change, this is the same import sent a second time.
            if confirmed == importing.digest or (confirmed and not importing.changes):
                importing.save()
                done = _("Imported from a spreadsheet.")
                messages.success(request, f"{done} {importing.summary}")
                back = list_url(viewer.campaign, table)
                return HttpResponseClientRedirect(back) if is_htmx(request) else redirect(back)
            shown = importing.changes[:PREVIEW_ROWS]
            outcome = {"import": importing, "shown": shown, "stale": confirmed}
        except FileRefused as refusal:
            outcome = {"problems": refusal.problems}
        outcome["unknown"] = [
            (each, chosen.get(each)) for each in importing.layout.unknown_headings
        ]
    return page(
        request,
        viewer,
        "import.html#preview" if is_htmx(request) and outcome else "import.html",
        title=_("Import %(table)s") % {"table": opened.title},
        table=table,
        columns=[(name, column.heading) for name, column in opened.columns.items()],
        **outcome,
    )


def _open_table(viewer: Viewer, name: str) -> Table:
    if name not in spreadsheets.table_names(viewer):
        raise Http404
    return spreadsheets.open_table(viewer, name)
