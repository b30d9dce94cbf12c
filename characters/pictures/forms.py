from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.models import Picture
from characters.pictures.cleaning import TOO_LARGE
from characters.pictures.storing import add_picture


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Picture"),
        help_text=_("PNG, JPEG, WebP or GIF, up to 20 MB and 50 megapixels."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )

    def save(self, viewer: Viewer) -> Picture | None:
        """The new picture, or None if the form now has an error to show."""
        if not self.is_valid():
            return None
        try:
            return add_picture(viewer, self.cleaned_data["file"])
        except ValidationError as error:
            self.add_error("file", error)
            return None

    @property
    def status(self) -> int:
        """The HTTP status of a page that shows this form."""
        if not self.errors:
            return 200
        return 413 if self.has_error("file", TOO_LARGE) else 422
