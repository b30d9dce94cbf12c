"""The journal, whose GM-only passages must outlast whatever players do to a page."""

from characters.journal import markdown, showing, writing
from characters.journal.bindings import Text
from characters.journal.embedding import picture_markdown
from tests.guards.chronicle.chronicle import deed
from tests.journal.writing import write


def _public_page(story):
    return story.pick(story.campaign.pages.filter(audience="all").order_by("pk"))


@deed(1.5)
def start_a_page(story):
    user = story.pick([story.gm, story.player, story.teammate])
    viewer, link = story.viewer(user), f"[[{story.pick(story.party).name}]]"
    if user != story.player and story.maybe(0.4):
        audience = story.pick(["gms", "chosen"])
        text = f"{story.plant('text')} {link}"
        return write(viewer, story.plant("page"), text, audience, [story.teammate.pk])
    return write(viewer, story.word("Page"), f"{story.word('text')} {link}", "all")


@deed(2)
def add_a_passage(story):
    page, marker = _public_page(story), story.plant("passage")
    secret = f"{marker} [[{story.pick(story.named).name}]] {picture_markdown(story.map)}"
    passage = story.pick([f":::gm\n{secret}\n:::", f"> - Aside :::gm {secret} ::: and on"])
    text = story.pick([f"{passage}\n\n{page.text}", f"{page.text}\n\n{passage}"])
    writing.save_page(story.viewer(story.gm), page, text)
    story.passages.setdefault(page.key, []).append(marker)
    return True


@deed(2)
def edit_as_a_player(story):
    page = _public_page(story)
    paragraphs = markdown.for_viewer(story.viewer(story.player), Text.of(page)).split("\n\n")
    at = story.random.randrange(len(paragraphs))
    paragraphs[at : at + story.pick([0, 1, 2])] = [story.word("text")]
    writing.save_page(story.viewer(story.player), page, "\n\n".join(paragraphs))
    planted = story.passages.get(page.key, [])
    page.refresh_from_db()
    assert [page.text.count(each) for each in planted] == [1] * len(planted)
    return planted


@deed(0.5)
def show_a_page(story):
    """A page for chosen players stays theirs."""
    page = story.pick(story.campaign.pages.exclude(audience="gms").order_by("pk"))
    showing.show_page(story.viewer(story.gm), page)
    return page
