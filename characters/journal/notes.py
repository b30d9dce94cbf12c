"""Fields for notes and descriptions, which are Markdown like the journal's pages."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.journal import markdown
from characters.models import Campaign
from characters.prose import passages


class NotesField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\r", "\n")

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        markdown.require_readable(text)
        return text


class SharedNotes(forms.Textarea):
    """A GM's box for notes. If they have a GM-only part, it shows what players will read."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__({"rows": 4})
        self.url = reverse("preview-notes", args=[campaign.slug])

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return format_html(
            '{0}<div data-quiet hx-post="{1}?field={2}" hx-params="{2}" hx-target="this"'
            ' hx-swap="innerHTML" hx-sync="this:replace"'
            ' hx-trigger="input from:#id_{2} delay:300ms{3}"></div>',
            super().render(name, value, attrs, renderer),
            self.url,
            name,
            ", load" if passages.secrets(value or "") else "",
        )
