"""Importing a Markdown file, or a ZIP file of them."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from characters.access import Viewer, gm_view
from characters.journal.importing import files
from characters.journal.importing.saving import Import
from characters.pictures.cleaning import TOO_LARGE
from characters.web.pages import page_context
from characters.web.submissions import commits_by_itself


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Markdown or ZIP file"),
        help_text=lazy(files.limits, str)(),
        widget=forms.FileInput({"accept": ",".join([*sorted(files.NOTES), ".zip"])}),
    )


@commits_by_itself
@require_http_methods(["GET", "POST"])
@gm_view
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context = page_context(viewer, form=form)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            done = Import(viewer, files.opened(file.name, file.read()))
            done.run()
        except ValidationError as error:
            form.add_error("file", error)
        else:
            left_out = list(done.files.left_out.items())
            if done.pages or done.met_before:
                report = {"done": done, "left_out": left_out}
                messages.success(request, render_to_string("journal/imported.html", report))
                return redirect("journal", viewer.campaign.slug)
            form.add_error("file", _("It has no note that could be imported."))
            context["left_out"] = left_out
    status = 413 if form.has_error("file", TOO_LARGE) else 422 if form.errors else 200
    return render(request, "journal/import.html", context, status=status)
