"""Writing a page, its preview and its pictures; deleting it; and its versions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Viewer, gm_view, member_view, require
from characters.journal import html, markdown, sessions, writing
from characters.journal import versions as history
from characters.journal.bindings import Text
from characters.journal.embedding import picture_markdown
from characters.journal.forms import PageForm, TextForm
from characters.journal.notes import NotesField
from characters.journal.views.reading import page_of
from characters.models import JournalPage, PageVersion
from characters.models.campaign import MAX_NOTES
from characters.pictures import uses
from characters.pictures.forms import UploadForm
from characters.prose import passages
from characters.prose.comparing import differences
from characters.text import number_in
from characters.web.pages import page_context
from characters.web.submissions import commits_by_itself

PICTURES = 12
Kind = JournalPage.Kind
HEADINGS = {
    Kind.SESSION.value: gettext_lazy("New session"),
    Kind.PLACE.value: gettext_lazy("New place"),
    Kind.PERSON.value: gettext_lazy("New person"),
    Kind.HANDOUT.value: gettext_lazy("New handout"),
    Kind.ADVENTURE.value: gettext_lazy("New adventure"),
    Kind.SCENE.value: gettext_lazy("New scene"),
}


@commits_by_itself
@require_http_methods(["GET", "POST"])
@never_cache
@member_view
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def blank() -> JournalPage:
        page = writing.new_page(viewer, name=request.GET.get("name", ""))
        kind, for_gms = request.GET.get("kind", ""), (Kind.ADVENTURE, Kind.SCENE)
        if kind in Kind.values and (viewer.is_gm or kind not in for_gms):
            page.kind = kind
        if page.kind == Kind.SCENE:
            page.adventure = request.GET.get("adventure", "")
        if page.kind == Kind.SESSION and viewer.is_gm:
            page.name = page.name or sessions.next_session_name(viewer)
        return page

    return _edit(request, viewer, blank)


@commits_by_itself
@require_http_methods(["GET", "POST"])
@never_cache
@member_view
def edit(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    return _edit(request, viewer, lambda: _editable(viewer, page_id))


def _editable(viewer: Viewer, page_id: int) -> JournalPage:
    page = page_of(viewer, page_id)
    require(viewer.may_edit_page(page))
    return page


def _edit(request: HttpRequest, viewer: Viewer, load: Callable[[], JournalPage]) -> HttpResponse:
    data, page = request.POST if request.method == "POST" else None, load()
    asked = request.GET.get("version") if page.pk and viewer.is_gm else None
    restored = _chosen(history.readable(viewer, page), asked) if asked else None
    form = PageForm(data, viewer, page, restored)
    if form.is_ready():
        with viewer.campaign.changing():
            # Someone may have saved while this one was being parsed.
            form = PageForm(data, viewer, load(), restored)
            if form.save():
                return redirect(form.page)
    text = form.cleaned_data.get("text", "") if form.is_bound else form.initial["text"]
    context = page_context(viewer, page=page, form=form) | _previews(viewer, restored or page, text)
    context["heading"] = HEADINGS.get(form["kind"].value(), _("New page"))
    if form.theirs is not None and form.has_error("text"):
        context["changes"] = differences(form.theirs, form.data.get("text", ""))
    return render(request, "journal/edit.html", context, status=422 if form.errors else 200)


def _previews(viewer: Viewer, saved: JournalPage | PageVersion, typed: str) -> dict[str, Any]:
    text = replace(Text.of(saved), markdown=typed)
    return {"html": html.rendered(viewer, text)} | (
        _for_players(viewer, text) if viewer.is_gm else {}
    )


def _for_players(gm: Viewer, text: Text, *, is_page: bool = True) -> dict[str, Any]:
    if not text.document.has_secrets:
        return {}
    return {
        "has_secrets": True,
        "is_left_open": passages.is_left_open(text.markdown),
        "players_html": html.rendered(Viewer(gm.campaign), text, shares_pictures=is_page),
    }


@require_POST
@member_view
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    pages = viewer.readable_pages().filter(pk=number_in(request.GET.get("page", "")) or 0)
    form = TextForm(request.POST, viewer, pages.first() or writing.new_page(viewer))
    if not form.is_valid():
        return render(request, "journal/text.html", {"problems": form.errors["text"]}, status=422)
    context = _previews(viewer, form.page, form.cleaned_data["text"])
    return render(request, "journal/preview.html", context)


@require_POST
@gm_view
def preview_notes(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What players will read of the notes in the form's `field`, if that isn't all of them."""
    typed = request.POST.get(request.GET.get("field", ""))
    try:
        notes = NotesField(max_length=MAX_NOTES, required=False).clean(typed)
    except ValidationError as error:
        return render(request, "journal/text.html", {"problems": error.messages}, status=422)
    return render(
        request, "journal/for_players.html", _for_players(viewer, Text(notes), is_page=False)
    )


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
    with viewer.campaign.changing():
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
    listed = history.readable(viewer, page)
    context = page_context(viewer, page=page, versions=listed)
    if chosen := _chosen(listed, request.GET.get("version")):
        now, then = (markdown.for_viewer(viewer, Text.of(each)) for each in (page, chosen))
        context |= {
            "chosen": chosen,
            "html": html.rendered(viewer, Text.of(chosen)),
            "changes": differences(now, then),
        }
    return render(request, "journal/versions.html", context)


def _chosen(listed: list[PageVersion], asked: str | None) -> PageVersion | None:
    """The one with that id or, if none was asked for, the newest."""
    return next((each for each in listed if asked in (None, str(each.pk))), None)


@commits_by_itself
@require_POST
@member_view
def restore(request: HttpRequest, viewer: Viewer, page_id: int, version_id: int) -> HttpResponse:
    page = _editable(viewer, page_id)
    version = _chosen(history.readable(viewer, page), str(version_id))
    if version is None:
        raise Http404
    if viewer.is_gm and history.would_reveal(page, version):
        messages.error(
            request,
            _(
                "That version wasn’t restored, since it shows players something that has been "
                "GM-only since. Here it is: check what they will read, and then save it."
            ),
        )
        editor = reverse("edit-page", args=[viewer.campaign.slug, page.pk])
        return redirect(f"{editor}?version={version.pk}")
    text = markdown.for_viewer(viewer, Text.of(version))
    try:
        writing.checked(viewer, page, text)
        with viewer.campaign.changing():
            now = _editable(viewer, page_id)
            if now.text != page.text:
                raise ValidationError(_("Someone has just changed this page. Try again."))
            writing.save_page(viewer, now, text, restored=version)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    else:
        messages.success(request, _("That version is restored."))
    return redirect(page)
