"""Writing a page, its preview and its pictures; deleting it; and its versions."""

from contextlib import nullcontext

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, member_view, require
from characters.journal import passages, sessions, writing
from characters.journal.comparing import differences
from characters.journal.markup import picture_markdown
from characters.models import JournalPage
from characters.pages import page_context
from characters.pictures import uses
from characters.pictures.forms import UploadForm
from characters.submissions import commits_by_itself
from characters.text import folded
from megazoria.journal import rendering
from megazoria.journal.forms import PageForm, TextForm
from megazoria.journal.reading import page_of

PICTURES = 12


@require_http_methods(["GET", "POST"])
@never_cache
@member_view
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = writing.new_page(viewer, name=request.GET.get("name", ""))
    if request.GET.get("kind") in JournalPage.Kind.values:
        page.kind = request.GET["kind"]
    if page.kind == JournalPage.Kind.SESSION and viewer.is_gm:
        page.name = page.name or sessions.next_session_name(viewer)
    with writing.changing(viewer.campaign) if request.method == "POST" else nullcontext():
        return _edit(request, viewer, page)


@require_http_methods(["GET", "POST"])
@never_cache
@member_view
def edit(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    with writing.changing(viewer.campaign) if request.method == "POST" else nullcontext():
        return _edit(request, viewer, _editable(viewer, page_id))


def _editable(viewer: Viewer, page_id: int) -> JournalPage:
    page = page_of(viewer, page_id)
    require(viewer.may_edit_page(page))
    return page


def _edit(request: HttpRequest, viewer: Viewer, page: JournalPage) -> HttpResponse:
    old_name = page.name if page.pk else ""
    form = PageForm(request.POST if request.method == "POST" else None, viewer, page)
    if form.save():
        if folded(old_name) != page.folded_name:
            _warn_of_links(request, viewer, old_name)
        return redirect(page)
    context = page_context(viewer, page=page, form=form)
    text = form.cleaned_data.get("text", "") if form.is_bound else form.stored["text"]
    context["sections"] = rendering.sections(viewer, text, saved=False)
    if form.theirs is not None and form.has_error("text"):
        context["changes"] = differences(form.theirs, form.data.get("text", ""))
    return render(request, "journal/edit.html", context, status=422 if form.errors else 200)


def _warn_of_links(request: HttpRequest, viewer: Viewer, old_name: str) -> None:
    if linking := [page.name for page in rendering.pages_linking_to(viewer, old_name)[:5]]:
        warning = _("Links go by name, and these pages still use “%(name)s”: %(pages)s.")
        messages.warning(request, warning % {"name": old_name, "pages": ", ".join(linking)})


@require_POST
@member_view
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TextForm(request.POST, viewer)
    if not form.is_valid():
        return render(request, "journal/text.html", {"problems": form.errors["text"]}, status=422)
    sections = rendering.sections(viewer, form.cleaned_data["text"], saved=False)
    return render(request, "journal/text.html", {"sections": sections})


@commits_by_itself
@require_http_methods(["GET", "POST"])
@member_view
def choose_picture(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The editor's list of pictures. After an upload, it names the one to insert."""
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if picture := form.save(viewer):
        return redirect(f"{request.path}?new={picture.key}")
    listed = Paginator(uses.managed_by(viewer), PICTURES).get_page(request.GET.get("page"))
    context = page_context(viewer, form=form, listed=listed, new=request.GET.get("new"))
    context["choices"] = [(picture, picture_markdown(picture)) for picture in listed]
    return render(request, "journal/pictures.html", context, status=422 if form.errors else 200)


@require_POST
@member_view
def delete(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    with writing.changing(viewer.campaign):
        page = page_of(viewer, page_id)
        require(viewer.may_manage_page(page))
        writing.delete_page(viewer, page)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": page.name})
    return redirect("journal", viewer.campaign.slug)


@require_safe
@never_cache
@member_view
def versions(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    page = _editable(viewer, page_id)
    listed = list(viewer.readable_versions(page).defer("text").order_by("-pk"))
    context = page_context(viewer, page=page, versions=listed)
    asked = request.GET.get("version")
    if chosen := next((each for each in listed if asked in (None, str(each.pk))), None):
        now, then = (passages.text_for(viewer, each.text) for each in (page, chosen))
        context |= {
            "chosen": chosen,
            "sections": rendering.sections(viewer, then, saved=False),
            "changes": differences(now, then),
        }
    return render(request, "journal/versions.html", context)


@require_POST
@member_view
def restore(request: HttpRequest, viewer: Viewer, page_id: int, version_id: int) -> HttpResponse:
    with writing.changing(viewer.campaign):
        page = _editable(viewer, page_id)
        version = get_object_or_404(viewer.readable_versions(page), pk=version_id)
        try:
            writing.save_page(viewer, page, passages.text_for(viewer, version.text))
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            messages.success(request, _("That version is restored."))
    return redirect(page)
