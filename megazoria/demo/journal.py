"""Each demo's journal, three game nights in."""

from datetime import timedelta
from functools import cache
from io import BytesIO
from itertools import pairwise
from random import Random

from django.core.files.base import ContentFile
from django.utils import timezone
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from characters.access import everyone_in
from characters.journal import sessions, writing
from characters.journal.embedding import picture_markdown
from characters.models import Campaign, JournalPage, User
from characters.pictures.storing import add_picture

Kind, Audience = JournalPage.Kind, JournalPage.Audience


class Journal:
    def __init__(self, campaign: Campaign, gm: User, player: User) -> None:
        viewers = everyone_in(campaign)
        self.gm, self.player = viewers[gm.pk], viewers[player.pk]
        self.date = timezone.localdate()

    def session(self, weeks_ago: int, text: str, secret: str = "") -> None:
        """The pages that follow it get its date."""
        self.date = timezone.localdate() - timedelta(weeks=weeks_ago)
        self.page(Kind.SESSION, sessions.next_session_name(self.gm), text, secret)

    def page(
        self, kind: str, name: str, text: str, secret: str = "", audience: str = Audience.ALL
    ) -> None:
        page = writing.new_page(self.gm, kind=kind, name=name, date=self.date, audience=audience)
        readers = [self.player.user.pk] if audience == Audience.CHOSEN and self.player.user else []
        writing.save_page(
            self.gm, page, f"{text}\n\n:::gm\n{secret}\n:::" if secret else text, readers
        )

    def players_note(self, name: str, text: str) -> None:
        writing.save_page(
            self.player, writing.new_page(self.player, name=name, date=self.date), text
        )

    def map(self, name: str, *, hills: bool) -> str:
        return picture_markdown(add_picture(self.gm, ContentFile(_map(hills), f"{name}.png")))


def write_3d6(campaign: Campaign, gm: User, player: User) -> None:
    journal, place = Journal(campaign, gm, player), _("Port Cinder")
    journal.session(
        2,
        _(
            "The crew landed at [[Port Cinder]] with forty tonnes of salt and no buyer. [[Nuria]] "
            "talked the fee down, and [[Bruno]] mended the crane that he had just broken."
        ),
    )
    about = _(
        "One quay, one tavern and one law, which is whatever the harbour master said last. "
        "The dotted line is the way from the berth to the customs house."
    )
    secret = _("[[The Heron]] watches every landing from the crane.")
    journal.page(Kind.PLACE, place, f"{journal.map(place, hills=False)}\n\n{about}", secret)
    journal.session(
        1,
        _(
            "A quiet drink became the [[Brawl at the Salt Lamp]]. In a docker's pocket they "
            "found:\n\n- their own route, copied out by hand\n"
            "- [[A warning]], addressed to [[Íñigo]]"
        ),
        _("The handwriting is the harbour master's. Nobody has checked."),
    )
    journal.page(
        Kind.HANDOUT,
        _("A warning"),
        _("> Three hundred crowns, or the ship. You have until the **next tide**.\n>\n> — Z."),
        audience=Audience.CHOSEN,
    )
    journal.page(
        Kind.PERSON,
        _("The harbour master"),
        _("Smiles, stamps and sells. He is the one who tells [[Captain Zarza]] when ships leave."),
        audience=Audience.GMS,
    )
    journal.players_note(
        _("What I owe"), _("If I tell the others about Zarza, they will want to pay.")
    )
    journal.session(
        0,
        _("The crew tried to slip out before dawn, and walked into the [[Ambush on the quay]]."),
        _("If they get away, go on to [[The customs house]]."),
    )


def write_pool(campaign: Campaign, gm: User, player: User) -> None:
    journal, place = Journal(campaign, gm, player), _("The road to the pass")
    journal.session(
        2,
        _(
            "[[Aldara]], [[Gunnar]] and [[Mencía]] took a wool merchant's coin, and set out along "
            "[[The road to the pass|the road to the pass]] with nine mules."
        ),
    )
    about = _(
        "Six days with mules, if the weather holds. There is one ford, and no roof after the "
        "third night."
    )
    secret = _("[[Baron Ordoño]] waits at the cross, with a toll that nobody could pay.")
    journal.page(Kind.PLACE, place, f"{journal.map(place, hills=True)}\n\n{about}", secret)
    journal.session(
        1,
        _(
            "There were [[Thieves in the camp]] on the second night. They left behind:\n\n"
            "- a slit bale, far too heavy for wool\n- [[A notice of reward]], which Aldara pocketed"
        ),
        _("Gunnar carried that bale. Ask him for a check when he next lifts one."),
    )
    journal.page(
        Kind.HANDOUT,
        _("A notice of reward"),
        _("> **Fifty marks** for word of a caravan of nine mules.\n>\n> By order of the baron."),
        audience=Audience.CHOSEN,
    )
    journal.page(
        Kind.PERSON,
        _("The wool merchant"),
        _("Once the baron's steward. He promised [[Urraca the Red]] a share, and won't pay it."),
        audience=Audience.GMS,
    )
    journal.players_note(
        _("That seal"), _("I know the seal on that notice. The others needn't, yet.")
    )
    journal.session(
        0,
        _("The mules were halfway over the river when the [[Ambush at the ford]] began."),
        _("If they get across, go on to [[The baron's toll]]."),
    )


@cache
def _map(hills: bool) -> bytes:
    """A sketch of a dotted way to a cross: over a river and through hills, or between houses."""
    chance, ink, paper = Random(3), "#5a4630", "#e9d9b2"
    image = Image.new("RGB", (1440, 720), paper)
    draw = ImageDraw.Draw(image)
    shore = [(520 * hills + 130 + chance.randint(-35, 35), y) for y in range(-60, 840, 90)]
    draw.line(shore, "#8fb0b3", 46, "curve")
    if not hills:
        draw.polygon([(0, 0), *shore, (0, 720)], "#8fb0b3")
        draw.rectangle((40, 560, 260, 600), "#b9a377", ink, 4)
    way = [(200, 580), (430, 520), (660, 420), (860, 400), (1020, 260), (1260, 170)]
    dots = [
        (x + (to_x - x) * step / 8, y + (to_y - y) * step / 8)
        for (x, y), (to_x, to_y) in pairwise(way)
        for step in range(8)
    ]
    for dot in dots:
        draw.circle(dot, 6, "#9c2b1e")
    for y in range(120, 700, 80):
        for column in range(800 if hills else 320, 1360, 120):
            x = column + chance.randint(-25, 25)
            if chance.random() < 0.3 or any(
                abs(x - a) < 75 and abs(y - 30 - b) < 65 for a, b in [*dots, way[-1]]
            ):
                continue
            if hills:
                draw.polygon([(x - 60, y), (x, y - 85), (x + 60, y)], "#d8c598", ink, 4)
                draw.polygon([(x, y - 85), (x + 60, y), (x + 14, y)], "#9b8763")
            else:
                draw.rectangle((x - 36, y - 52, x + 36, y), "#d8c598", ink, 4)
                draw.line((x - 36, y - 26, x + 36, y - 26), ink, 3)
    x, y = way[-1]
    for side in -20, 20:
        draw.line((x - 20, y - side, x + 20, y + side), "#9c2b1e", 10)
    draw.rectangle((14, 14, 1425, 705), outline=ink, width=5)
    file = BytesIO()
    image.reduce(2).save(file, "PNG", compress_level=1)
    return file.getvalue()
