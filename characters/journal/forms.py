"""The form that writes a page."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.journal import adventures, embedding, markdown, writing
from characters.journal.bindings import Text
from characters.journal.notes import NotesField
from characters.models import JournalPage, PageVersion
from characters.models.campaign import MAX_NAME
from characters.models.formats import digest_of
from characters.models.journal import MAX_TEXT
from characters.prose import links, revising
from characters.text import folded, tidy
from characters.web.merging import MergingForm

Audience, Kind = JournalPage.Audience, JournalPage.Kind
SHARING = ("audience", "readers", "readers_edit")


class TextForm(forms.Form):
    text = NotesField(label=_("Text"), max_length=MAX_TEXT, required=False)

    def __init__(self, data: Any, viewer: Viewer, page: JournalPage) -> None:
        super().__init__(data)
        self.viewer, self.page = viewer, page
        # A browser would cut a long paste short, and say nothing.
        del self.fields["text"].widget.attrs["maxlength"]

    def clean_text(self) -> str:
        # A player could name a secret picture's file, for the GM's next save to share it.
        players_write = self.viewer.is_gm and (self.page.owner_id or self.page.readers_edit)
        theirs = {link.written for link in links.links_in(self.page.text)} if players_write else ()
        return embedding.with_keys(self.viewer, self.cleaned_data["text"], but=theirs)


class PageForm(TextForm, MergingForm):
    name = forms.CharField(label=_("Title"), max_length=MAX_NAME)
    kind = forms.ChoiceField(label=_("Kind"), choices=Kind.choices)
    adventure = forms.ChoiceField(label=_("Adventure"), required=False)
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    audience = forms.ChoiceField(label=_("Who can read it"), widget=forms.RadioSelect)
    readers = forms.TypedMultipleChoiceField(
        label=_("Chosen players"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    readers_edit = forms.BooleanField(label=_("Those who can read it can edit it"), required=False)

    def __init__(
        self, data: Any, viewer: Viewer, page: JournalPage, restored: PageVersion | None = None
    ) -> None:
        super().__init__(data, viewer, page)
        self.restored = restored
        stored: dict[str, Any] = {
            "name": page.name,
            "kind": page.kind,
            "date": page.date.isoformat(),
        }
        stored["text"] = markdown.for_viewer(viewer, Text.of(page)).strip()
        if viewer.may_manage_page(page):
            stored |= self._offer_sharing()
        else:
            for name in SHARING:
                del self.fields[name]
        self.remember(stored | self._offer_adventures())
        if restored:
            self.initial = {**self.initial, "text": markdown.for_viewer(viewer, Text.of(restored))}
        # Someone else's text, if it couldn't be combined with this one.
        self.theirs: str | None = None

    def _offer_adventures(self) -> dict[str, Any]:
        """Only the GMs' own pages can be adventures and scenes."""
        page = self.page
        fields: dict[str, Any] = self.fields
        if not self.viewer.is_gm or page.owner_id:
            left_out = {Kind.ADVENTURE, Kind.SCENE} - {page.kind}
            fields["kind"].choices = [each for each in Kind.choices if each[0] not in left_out]
            del fields["adventure"]
            return {}
        others = adventures.of_campaign(page.campaign).exclude(key=page.key)
        names = dict(others.values_list("key", "name"))
        fields["adventure"].choices = {"": "—"} | names
        return {"adventure": page.adventure if page.adventure in names else ""}

    def _offer_sharing(self) -> dict[str, Any]:
        page = self.page
        members = page.campaign.memberships.filter(is_gm=False).exclude(user=page.owner_id or 0)
        players = dict(members.order_by("user__sort_key").values_list("user", "user__username"))
        labels = {value: str(label) for value, label in Audience.choices}
        if page.owner:
            labels[Audience.GMS] = _("Only the GMs and %(name)s") % {"name": page.owner.username}
        fields: dict[str, Any] = self.fields
        fields["audience"].choices, fields["readers"].choices = labels, players
        chosen = page.readers.filter(pk__in=players).values_list("pk", flat=True) if page.pk else ()
        return {
            "audience": page.audience,
            "readers": sorted(chosen),
            "readers_edit": page.readers_edit,
        }

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not folded(name):
            raise ValidationError(self.fields["name"].error_messages["required"])
        if len(name) > MAX_NAME:
            self.fields["name"].run_validators(name)
        return name

    def clean_date(self) -> str:
        return str(self.cleaned_data["date"])

    def clean_readers(self) -> list[int]:
        return sorted(set(self.cleaned_data["readers"]))

    def clean(self) -> None:
        if self.page.pk is None:
            # What a new page's form started with came from its address, and is stored nowhere.
            self.cleaned_data["seen"] = {}
        self._combine_texts()
        super().clean()
        chosen = self.edits.keys() & {"audience", "readers"} and self.merged["audience"]
        if chosen == Audience.CHOSEN and not self.merged["readers"]:
            self.add_error("readers", _("Choose at least one player."))

    def _combine_texts(self) -> None:
        """If someone else saved meanwhile, keep both edits where they don't overlap."""
        seen, mine, theirs = (
            self.cleaned_data["seen"],
            self.cleaned_data.get("text"),
            self.stored["text"],
        )
        if mine is None or seen.get("text") in (None, digest_of(theirs), digest_of(mine)):
            return
        for version in self.page.versions.order_by("-pk").iterator(5):
            base = markdown.for_viewer(self.viewer, Text.of(version)).strip()
            if digest_of(base) != seen["text"]:
                continue
            if (both := revising.combined(base, mine, theirs)) is not None:
                self.cleaned_data |= {"text": both, "seen": seen | {"text": digest_of(theirs)}}
                return
            if not self.viewer.is_gm:
                # Saving again keeps their text, which must not bring back what a GM has hidden.
                data: Any = self.data
                self.data = data = data.copy()
                data["text"] = revising.less_hidden(mine, version.text, self.page.text)
            break
        self.theirs = theirs

    def in_words(self, name: str, value: Any) -> str:
        return Truncator(super().in_words(name, value)).chars(MAX_NAME)

    def is_ready(self) -> bool:
        """Whether its text can be saved. This parses it, so call it before locking the campaign."""
        if self.is_valid():
            try:
                writing.checked(self.viewer, self.page, self.merged["text"])
            except ValidationError as error:
                self.add_error("text", error)
        return self.is_valid()

    def save(self) -> bool:
        """Whether it was saved. If not, the form has errors to show."""
        if not self.is_valid():
            return False
        values = self.merged
        text, readers = values.pop("text"), values.pop("readers", None)
        adventure = values.pop("adventure", self.page.adventure) * (values["kind"] == Kind.SCENE)
        if adventure != self.page.adventure or self.page.pk is None:
            adventures.put_last(self.page, adventure)
        vars(self.page).update(values, date=date.fromisoformat(values["date"]))
        if self.edits.keys() & {"audience", "readers"}:
            self.page.former_readers = ""
        try:
            writing.save_page(self.viewer, self.page, text, readers, restored=self.restored)
        except ValidationError as error:
            self.add_error("text", error)
        return not self.errors
