"""Journal pages, for tests that need some."""

from characters.access import everyone_in
from characters.journal import writing
from characters.models import Campaign
from tests.table import browser


def viewer_of(table, user):
    return everyone_in(Campaign.objects.get(pk=table.campaign.pk))[user.pk]


def write(viewer, name, text="", audience="gms", readers=(), **fields):
    page = writing.new_page(viewer, name=name, audience=audience, **fields)
    writing.save_page(viewer, page, text, readers)
    return page


class Editor:
    """The editor as someone opened it, to be saved later."""

    def __init__(self, user, url, response=None):
        self.user, self.client, self.url = user, browser(user), url
        self.response = response or self.client.get(url)
        form = self.response.context["form"]
        self.data = {
            field.name: field.value() for field in form if field.value() not in (None, False)
        }

    @classmethod
    def of(cls, user, page):
        return cls(user, f"{page.get_absolute_url()}edit/")

    def save(self, **changes):
        return self.client.post(self.url, self.data | changes)
