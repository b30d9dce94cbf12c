"""The campaign moves to a copy of itself, by way of an archive."""

from characters.models import Membership
from megazoria import archives
from tests.archives.saga import contents, imported
from tests.archives.test_round_trip import without_size


def move_to_a_copy(story):
    old = story.campaign
    archive, owners = archives.export_campaign(old), list(story.party.exclude(owner=None))
    copy = imported(archive, gm=story.word("importer"))
    assert _comparable(copy) == _comparable(old)

    for user in story.clients:
        Membership.objects.create(campaign=copy, user=user, is_gm=user == story.gm)
    for each in owners:
        copy.characters.filter(uid=each.uid).update(owner=each.owner)
    copy.screen_token = story.word("screen")
    copy.save()
    story.campaign, story.url = copy, copy.get_absolute_url()


def _comparable(campaign):
    """A fight's size counts a sheet again whenever Undo brings it back, and an import doesn't."""
    rows = contents(campaign)
    return rows | {"encounter": [without_size(row) for row in rows["encounter"]]}
