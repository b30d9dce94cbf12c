"""Secret text stays secret, until a GM takes its marks out in the editor."""

import re
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from characters.journal import sessions
from characters.journal.upgrading import hiding_as_before
from characters.models import JournalPage
from characters.prose import passages, revising
from combat.operations import sheets
from combat.rules.steps import Event, Term, Who, step
from tests.journal.writing import Editor, viewer_of, write
from tests.search.test_search import found
from tests.sheets.test_sheets import filled_form
from tests.table import browser, client_for

# Each hides its {} and ends before a blank line.
CLOSED = [
    ":::gm\n{}\n:::",
    ":::gm\nx\n:::gm\nx\n:::\n{}\n:::",
    "::: GM :::\n{}\n:::",
    ":::gm\n:::note\nx\n:::\n{}\n:::",
    "::gm\n{}\n:::",
    ":::máster\n{}\n::::",
    ":::gm {} :::",
    ":::gm\n```\n{}\n:::",
    "> [!secret]- Hidden\n> {}",
    "> [!GM] {}\nlazy {}\n>\n> {}",
    "%%{}%%",
    "%%\nx\n\n{}\n%%",
    "<!-- {} -->",
    ":::gm\n%% {} %%\n<!-- x -->\n{}\n:::",
]
LEFT_OPEN = [
    ":::gm\n{}",
    ":::gm\n{}\n\n{}\n\n:::gm\n{}\n:::\n\n{}",
    ":::gm\nx\n:::\n{}\n:::",
    "%%x\n\nx %%{}%%",
    ":::gm\n50%%\n:::\n\n%%{}%%",
    "<!-- {}",
]


def everything_for(user, table, page):
    """All the bytes that they can get about a page."""
    client, url = browser(user), page.get_absolute_url()
    asked = [url, f"{url}edit/", f"{table.url}journal/", table.url]
    asked += [f"{url}versions/?version={id}" for id in page.versions.values_list("pk", flat=True)]
    files = ZipFile(BytesIO(client.get(f"{table.url}journal/download/").content))
    texts = [files.read(name).decode() for name in files.namelist()]
    return " ".join([*texts, *(client.get(each).text for each in asked)])


def text_of(page):
    page.refresh_from_db()
    return page.text


@pytest.fixture
def gm(table):
    return viewer_of(table, table.gm)


@pytest.mark.parametrize("form", CLOSED)
def test_a_passage_is_cut_however_it_is_typed(form):
    assert passages.open_text(f"a\n\n{form.replace('{}', 'SECRET')}\n\nb") == "a\n\nb"


@pytest.mark.parametrize("form", LEFT_OPEN)
def test_a_slip_hides_too_much(form):
    text = f"a\n\n{form.replace('{}', 'SECRET')}\n\nb"

    assert (passages.open_text(text), passages.is_left_open(text)) == ("a", True)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("---\nrole: SECRET\n---\na\n\n---\nb", "a\n\n---\nb"),
        ("---\nrole: SECRET\n\nSECRET", ""),
        ("---\nJust a rule", "---\nJust a rule"),
        ("> [!note]\n> a\n> > [!secret]\n> > SECRET\n>\n> b", "> [!note]\n> a\n>\n> b"),
        ("- a\n  > [!gm]\n  > SECRET\n## b", "- a\n## b"),
        ("| a %%SECRET|x%% | b |\n%%SECRET%%\n| c | d |", "| a | b |\n| c | d |"),
        ("a --> b, std::move, 50%", "a --> b, std::move, 50%"),
    ],
)
def test_what_is_around_a_secret_stays(text, shown):
    assert passages.open_text(text) == shown


def test_a_players_edit_leaves_each_secret_as_typed_and_where_it_was():
    earlier = "---\na: b\n---\nOne %%A%% two.\n\n- x\n:::gm\n\nB\n:::\n\nThree\n\n:::gm\nC"
    edited = "Zero\n\nOne big two!\n\n- x\n- y\n\nThree\n\nFour"

    assert revising.with_secrets_of(earlier, passages.open_text(earlier)) == earlier
    assert revising.with_secrets_of(earlier, edited) == (
        "---\na: b\n---\nZero\n\nOne %%A%% big two!\n\n- x\n- y\n:::gm\n\nB\n:::\n\n"
        "Three\n\nFour\n\n:::gm\nC"
    )


class Writer:
    """Writes numbered words, and knows apart from the parser which it has marked as secret."""

    def __init__(self, seed):
        self.chance, self.count = Random(seed), 0

    def word(self, kind):
        self.count += 1
        return f"{kind}{self.count}"

    def block(self, forms=CLOSED):
        if self.chance.random() < 0.5:
            return self.chance.choice(["{}", "- {}\n- y", "## {}"]).format(self.word("open"))
        return re.sub("{}", lambda _: self.word("SECRET"), self.chance.choice(forms))

    def page(self):
        blocks = [self.block() for _ in range(self.chance.randrange(1, 6))]
        return "\n\n".join([*blocks, self.block(CLOSED + LEFT_OPEN)])

    def gms_edit(self, text):
        """Adds or takes out lines, and keeps only an edit whose preview shows no secret."""
        lines = text.split("\n")
        place = self.chance.randrange(len(lines) + 1)
        new = self.chance.choice([self.word("SECRET"), self.block(), ":::gm", ":::", ""])
        lines[place : place + self.chance.randrange(2)] = [new]
        edited = "\n".join(lines)
        return text if "SECRET" in passages.open_text(edited) else edited

    def players_edit(self, text):
        pieces = re.split(r"(\s+)", text)
        place = self.chance.randrange(len(pieces) + 1)
        new = self.chance.choice(["", "\n", "\n\n", " ", ":", "%", "-", ">", "```", "gm", "word"])
        pieces[place : place + self.chance.randrange(3)] = [new]
        return "".join(pieces)


def secret_words(text):
    return re.findall(r"SECRET\d+", text)


def test_no_merge_edit_or_taking_back_shows_or_loses_a_secret():
    done = {"merged": 0, "conflict": 0, "edited": 0, "taken back": 0}
    for seed in range(1_500):
        writer = Writer(seed)
        base = writer.page()
        assert "SECRET" not in passages.open_text(base), seed
        theirs, typed = writer.gms_edit(base), writer.players_edit(passages.open_text(base))
        if not passages.secrets(typed):
            theirs = revising.with_secrets_of(base, typed)
            assert passages.open_text(theirs).split() == typed.split(), seed
            assert secret_words(theirs) == secret_words(base), seed
            done["edited"] += 1
        if seed % 2:
            theirs = writer.gms_edit(base)
        merged = revising.combined(base, writer.gms_edit(base), theirs)
        done["conflict" if merged is None else "merged"] += 1
        assert "SECRET" not in passages.open_text(merged or ""), seed
        rest = revising.without(base, writer.chance.choice(base.split("\n\n")))
        done["taken back"] += rest is not None
        assert "SECRET" not in passages.open_text(rest or ""), seed

    assert min(done.values()) > 100, done


def test_an_upgrade_hides_all_that_was_hidden():
    marks = [":::gm", ":::", "::: note", "::::", ":::x", "%%", "<!--", "-->", "> [!gm]", "::gm"]
    for seed in range(2_000):
        chance, text, shown, is_hidden = Random(seed), "", set(), False
        for number in range(chance.randrange(12)):
            mark = chance.choice(marks)
            # Release 1.1 ignored `:::gm` inside a passage, and closed one at any other colons.
            if mark.startswith(":::"):
                is_hidden = mark == ":::gm" or not is_hidden
            space = chance.choice([" ", "\n", "\n\n"])
            text += f"{mark}{space}w{number}{chance.choice([' ', space])}"
            shown |= set() if is_hidden else {f"w{number}"}
        upgraded = hiding_as_before(text)

        assert set(re.findall(r"w\d+", passages.open_text(upgraded))) <= shown, text
        assert re.findall(r"w\d+", upgraded) == re.findall(r"w\d+", text)


def test_an_upgrade_changes_only_what_it_must():
    nested = "a\n:::gm\nb\n:::gm\nc\n:::\nd\n:::\nAFTER\n:::\ne"

    assert hiding_as_before("a\n:::gm\nb\n:::\nc") == "a\n:::gm\nb\n:::\nc"
    assert "AFTER" not in passages.open_text(hiding_as_before(nested))
    assert passages.open_text(hiding_as_before(nested)).startswith("a")


def test_a_gms_edit_stays_in_its_passage_when_a_player_saved_meanwhile(table, gm):
    page = write(gm, "Inn", "The inn.\n:::gm\n\nFlooded.\n\n:::", "all", readers_edit=True)
    editor = Editor.of(table.gm, page)
    Editor.of(table.player, page).save(text="The inn.\nWe slept.")
    editor.save(text="The inn.\n:::gm\nSECRET\n\nFlooded.\n\n:::")

    assert text_of(page) == "The inn.\nWe slept.\n:::gm\nSECRET\n\nFlooded.\n\n:::"


def test_a_secret_written_into_a_passage_that_was_opened_meanwhile_is_a_conflict(table, gm):
    page = write(gm, "Inn", ":::gm\na\nb\n:::", "all")
    first, second = Editor.of(table.gm, page), Editor.of(table.gm, page)
    first.save(text="a\nb")

    assert second.save(text=":::gm\na\nb\nSECRET\n:::").status_code == 422
    assert "SECRET" not in text_of(page)


def test_a_player_who_keeps_their_side_of_a_clash_brings_back_nothing_hidden(table, gm):
    page = write(gm, "Inn", "Rain\n\nBea is SECRET", "all", readers_edit=True)
    editor = Editor.of(table.player, page)
    Editor.of(table.gm, page).save(text="Snow\n\n%%Bea is SECRET%%")
    refused = editor.save(text="Fog\n\nBea is SECRET")
    Editor(table.player, editor.url, refused).save()

    assert (refused.status_code, text_of(page)) == (422, "Fog\n\n%%Bea is SECRET%%")


def test_no_version_brings_back_what_was_hidden_since(table, gm):
    page = write(gm, "Inn", "Bea is SECRET", "all", readers_edit=True)
    Editor.of(table.player, page).save(text="Bea is SECRET\n\nWe slept.")
    restore = f"{page.get_absolute_url()}versions/{page.versions.latest('pk').pk}/restore/"
    Editor.of(table.gm, page).save(text="%%Bea is SECRET%%\n\nWe slept.")

    assert browser(table.player).post(restore).status_code == 404
    editor = Editor(table.gm, browser(table.gm).post(restore)["Location"])
    assert "SECRET" not in everything_for(table.player, table, page)
    editor.save()
    assert text_of(page) == "Bea is SECRET\n\nWe slept."


def test_a_player_never_gets_the_name_behind_a_label_and_keeps_the_link(table, gm):
    table.character("SECRET", kind="npc")
    inn = write(gm, "Inn", ":::gm\n## SECRET room\n:::", "all")
    text = "[[SECRET|a stranger]] in [[Inn#SECRET room|a room]] of [[Inn|the inn]]"
    page = write(gm, "Night", text, "all", readers_edit=True)
    editor = Editor.of(table.player, page)

    assert editor.data["text"] == "[[a stranger]] in [[a room]] of [[Inn|the inn]]"
    editor.save(text=f"We met {editor.data['text']}")
    assert text_of(page) == f"We met {text}"
    got = everything_for(table.player, table, page)
    assert "secret-room" not in got
    assert "SECRET" not in got
    assert f'href="{inn.get_absolute_url()}">a room' in got


def test_notes_and_descriptions_have_passages_too(table, hero):
    hero.notes, hero.private_notes = "Tall.\n\n:::gm\nSECRET\n:::", "Poor %%SECRET%%"
    hero.save()
    table.campaign.description = "A saga <!-- SECRET -->"
    table.campaign.save()
    # As release 1.1 logged an edit of the notes.
    edited = step("sheet.field", field=Term("notes"), old="", new=hero.notes)
    sheets.record(hero, "", Event(step("sheet.created", fighter=Who(1, hero.name)), (edited,)))
    player, url = client_for(table.player), hero.get_absolute_url()
    for notes in "Very tall.", "%% Refused":
        player.post(f"{url}edit/", filled_form(player, f"{url}edit/") | {"notes": notes})
    hero.refresh_from_db()

    assert hero.notes == "Very tall.\n\n:::gm\nSECRET\n:::"
    assert hero.private_notes == "Poor %%SECRET%%"
    for each in url, f"{url}edit/", table.url, "/", f"{table.url}search/?q=a":
        assert "SECRET" not in player.get(each, follow=True).text, each
    for user, expected in (table.player, []), (table.gm, [hero.name, table.campaign.name]):
        hits = (found(table, user, "secret", **{"in": each}) for each in ("characters", "campaign"))
        assert [name for names in hits for name in names] == expected
    assert 'Poor <span class="aside">SECRET' in browser(table.gm).get(url).text


def test_the_editor_shows_a_gm_what_players_will_read(table):
    def preview(route, **data):
        return browser(table.gm).post(f"{table.url}journal/preview/{route}", data)

    page, notes = preview("", text="a\n\n:::gm\nb"), preview("notes/?field=notes", notes="a %%b%%")

    assert page.context["players_html"] == notes.context["players_html"] == "<p>a</p>\n"
    assert "never closed" in page.text
    assert "never closed" not in notes.text
    assert "players will read" not in preview("", text="a").text


@pytest.mark.parametrize(
    ("text", "audience"), [("Plans", "gms"), ("Plans", "chosen"), ("a\n\n:::gm\nPlans", "all")]
)
def test_a_recap_goes_where_players_read_it(table, gm, text, audience):
    own = write(gm, "Tonight", text, audience, kind="session")
    page = sessions.append_to_session(gm, "We won.")

    assert "We won." in browser(table.player).get(page.get_absolute_url()).text
    assert text_of(own) == text
    assert JournalPage.objects.get(pk=own.pk).audience == audience


def test_a_recap_is_not_taken_back_while_its_mark_hides_something_else(table, gm):
    page = sessions.append_to_session(gm, "We won.\n\n:::gm")
    Editor.of(table.gm, page).save(text="We won.\n\n:::gm\n\nSECRET")

    assert not sessions.take_back(gm, page.key, "We won.\n\n:::gm")
    assert "SECRET" not in everything_for(table.player, table, page)
