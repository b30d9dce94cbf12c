"""Journal pages, for tests that need some."""

from characters.access import everyone_in
from characters.journal import writing
from characters.models import Campaign


def viewer_of(table, user):
    return everyone_in(Campaign.objects.get(pk=table.campaign.pk))[user.pk]


def write(viewer, name, text="", audience="gms", readers=(), **fields):
    page = writing.new_page(viewer, name=name, audience=audience, **fields)
    writing.save_page(viewer, page, text, readers)
    return page
