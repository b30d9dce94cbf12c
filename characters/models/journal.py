"""The journal's pages. Only `characters.journal.writing` changes them; an import copies them."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models.campaign import MAX_NAME, Campaign
from characters.models.ids import OpaqueIdField
from characters.models.names import FoldedNameField, HoldsLinks, NamedModel, WordsField
from characters.models.picture import KEY, MEGABYTE, Picture, new_key

# On one page.
MAX_TEXT = 250_000
MAX_LINKS = 5_000
MAX_PAGE_PICTURES = 100
MAX_VERSIONS = 50
# In one campaign. The size counts every version.
MAX_PAGES = 5_000
MAX_JOURNAL_SIZE = 100 * MEGABYTE


class JournalPage(NamedModel, HoldsLinks):
    class Kind(models.TextChoices):
        SESSION = "session", pgettext_lazy("game night", "Session")
        PLACE = "place", pgettext_lazy("journal", "Place")
        PERSON = "person", _("Person")
        HANDOUT = "handout", _("Handout")
        NOTE = "note", _("Note")
        ADVENTURE = "adventure", _("Adventure")
        SCENE = "scene", _("Scene")

    class Audience(models.TextChoices):
        GMS = "gms", _("Only the GMs")
        CHOSEN = "chosen", _("Chosen players")
        ALL = "all", _("Everyone")

    id = OpaqueIdField()
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    # What history refers to: unlike the primary key, it survives a move to another site.
    key = models.CharField(max_length=12, default=new_key, validators=[KEY])
    name = models.CharField(max_length=MAX_NAME)
    folded_name = FoldedNameField(editable=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    date = models.DateField(default=timezone.localdate)
    author = models.CharField(max_length=150, blank=True)
    # The player who started it, who can always read and edit it. A GM's page has none.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.GMS)
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    # The names of its chosen readers on the site that it was imported from.
    former_readers = models.TextField(blank=True)
    readers_edit = models.BooleanField(default=False)
    # Of a scene: the key of its adventure's page, its order there, and when it was played.
    adventure = models.CharField(max_length=12, blank=True, validators=[KEY])
    position = models.PositiveIntegerField(default=0)
    played = models.DateTimeField(null=True, blank=True)
    # When anything that players may see of it last changed.
    updated = models.DateTimeField(default=timezone.now)
    # The bytes of its text and its versions, which count towards `MAX_JOURNAL_SIZE`.
    size = models.PositiveIntegerField(default=0, editable=False)
    # For searching. The long columns are last, since SQLite reads a row from its start.
    words = WordsField("text", "open")
    secret_words = WordsField("text", "secret")
    # Markdown, with its GM-only passages. Show it through `characters.journal.html`.
    text = models.TextField(max_length=MAX_TEXT, blank=True)

    class Meta:
        default_related_name = "pages"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="page_key")]
        indexes = [
            models.Index(fields=["campaign", "folded_name"], name="page_name"),
            models.Index(fields=["campaign", "updated"], name="page_updated"),
            models.Index(fields=["campaign", "kind", "date"], name="page_date"),
            models.Index(fields=["campaign", "adventure"], name="page_adventure"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign.slug, self.pk])


class PageVersion(HoldsLinks):
    """A page's text as someone saved it. The newest is the page's present text."""

    id = OpaqueIdField()
    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="versions")
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    actor = models.CharField(max_length=150, blank=True)
    time = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)


class PageLink(models.Model):
    """Something that a page links to. It is `secret` if only GM-only passages do."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="links")
    # The link's short name, and what it is bound to, which is nothing while it waits.
    name = models.TextField(db_index=True)
    target = models.CharField(max_length=60, blank=True, db_index=True)
    secret = models.BooleanField()


class PagePicture(models.Model):
    """A picture that a page uses. It is `secret` if only GM-only passages do."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="pictures")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    secret = models.BooleanField()


class Showing(models.Model):
    """The page or the picture that a GM has put on the phones and the table screen."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    page = models.ForeignKey(JournalPage, models.CASCADE, null=True, related_name="+")
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="+")
    time = models.DateTimeField(default=timezone.now)
