"""Writing pictures by their keys, which name no file and survive a move to another site."""

import re
from collections.abc import Collection

from characters.access import Viewer
from characters.models import Picture
from characters.models.journal import MAX_PAGE_PICTURES
from characters.pictures import uses
from characters.prose import links
from characters.prose.links import Link
from characters.prose.markup import PICTURE
from characters.text import folded


def picture_markdown(picture: Picture, alt: str = "") -> str:
    """Return the Markdown that shows a picture. Its file's name, which may be a secret, is left
    out.
    """
    return f"![{alt}]({PICTURE}{picture.key})"


def with_keys(viewer: Viewer, text: str, but: Collection[str] = ()) -> str:
    """Rewrite pasted addresses, and each `![[file.png]]` of the viewer's, `but` for some."""
    campaign = viewer.campaign
    address = re.compile(
        rf"\]\((?:https?://[^/\s()]+)?/campaigns/{campaign.slug}/pictures/([0-9]{{1,18}})/(?:file)?\)"
    )
    pasted = campaign.pictures.filter(pk__in=[*{*address.findall(text)}][:MAX_PAGE_PICTURES])
    keys = {str(picture.pk): picture.key for picture in pasted if uses.may_see(viewer, picture)}
    text = address.sub(lambda at: f"]({PICTURE}{keys[at[1]]})" if at[1] in keys else at[0], text)
    if "![[" not in text:
        return text
    own = by_name(viewer)

    def embedded(link: Link) -> str:
        picture = own.get(folded(link.picture_name))
        if picture is None or link.written in but:
            return link.written
        return picture_markdown(picture, link.label)

    return "".join(links.replaced(text, embedded))


def by_name(viewer: Viewer) -> dict[str, Picture]:
    """The pictures that they manage, by folded name. Of several, the newest."""
    pictures = uses.managed_by(viewer).reverse()
    return {name: picture for picture in pictures if (name := folded(picture.name))}
