"""Importing notes: a file, a vault, and the journal's own download."""

import struct
import unicodedata
from datetime import date
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.journal import adventures, download, linking
from characters.journal.bindings import Text
from characters.journal.embedding import picture_markdown
from characters.journal.importing import files
from characters.models import journal as limits
from characters.pictures.storing import add_picture
from characters.prose import passages
from tests.guards.browsing import Page
from tests.journal.writing import Editor, viewer_of, write
from tests.pictures.samples import upload
from tests.table import Table, browser

PNG = upload().read()


def zipped(contents, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def send(table, content, name="vault.zip"):
    content = zipped(content) if isinstance(content, dict) else content
    file = SimpleUploadedFile(name, content)
    return browser(table.gm).post(f"{table.url}journal/import/", {"file": file}, follow=True)


def said(response):
    return " ".join(" ".join(Page("/", response).words).split())


def leads_to(table, name):
    """The text of the page that each of a page's links leads to."""
    targets = Text.of(table.campaign.pages.get(name=name)).targets(viewer_of(table, table.gm))
    return [each and table.campaign.pages.get(pk=each.id).text for each in targets]


VAULT = {
    "Vault/Index.md": "[[Places/Mill]] [[People/Mill|him]] [far](Places/Old%20Well.md#Rope) [[No]]",
    "Vault/Places/Mill.md": "place",
    "Vault/People/Mill.md": "person",
    "Vault/People/Wife.md": "[[Mill]] [well](<../Places/Old Well.md>)",
    "Vault/Places/Old Well.md": "well",
    "Vault/Map.md": "![[map.png|300]] ![A map](art/map.png) ![B][m] ![[gone.png]]\n\n[m]: map.png",
    "Vault/art/map.png": PNG,
    "Vault/art/spare.png": PNG,
    "Vault/Rules.pdf": "%PDF",
    "Vault/.obsidian/app.json": "{}",
    "__MACOSX/Vault/._Index.md": "\0",
}


def test_a_vault_arrives_for_the_gms_with_its_links_and_pictures(table):
    response = send(table, VAULT)

    assert response.redirect_chain == [(f"{table.url}journal/", 302)]
    assert leads_to(table, "Index") == ["place", "person", "well", None]
    assert leads_to(table, "Wife") == ["person", "well"]
    picture, page = table.campaign.pictures.get(), table.campaign.pages.get(name="Map")
    assert browser(table.gm).get(page.get_absolute_url()).text.count(f'src="{picture.url}"') == 3
    assert not viewer_of(table, table.player).readable_pages()
    assert browser(table.player).get(picture.url).status_code == 404
    for named in "art/spare.png", "Rules.pdf", "Vault/.obsidian", "__MACOSX", "GMs only: 6.":
        assert named in response.text
    well = table.campaign.pages.get(name="Old Well")
    mentions = linking.pages_linking_to(viewer_of(table, table.gm), well)
    assert {each.name for each in mentions} == {"Index", "Wife"}
    assert (well.words, well.versions.get().text) == ("well", "well")


def test_a_second_import_doubles_nothing_and_overwrites_nothing(table):
    send(table, VAULT)
    Editor.of(table.gm, table.campaign.pages.get(name="Wife")).save(name="Widow", text="Edited")
    before = list(table.campaign.pages.order_by("pk").values())

    again = send(table, {name.removeprefix("Vault/"): each for name, each in VAULT.items()})
    send(table, b"other", "old well.md")

    assert list(table.campaign.pages.order_by("pk").values()) == before
    assert table.campaign.pictures.count() == 1
    report = said(again)
    assert "Left out: 5. Already in the journal." in report
    assert "kept as it is. People/Wife.md" in report


def test_a_players_page_keeps_no_note_out(table):
    write(viewer_of(table, table.player), "Plans", "mine")
    send(table, b"the GM's", "Plans.md")
    assert table.campaign.pages.get(owner=None).text == "the GM's"


def test_links_join_what_was_here_before(table):
    gm, ana = viewer_of(table, table.gm), table.character("Ana")
    waiting = write(gm, "Plans", "[[Mill]]")
    send(table, b"[[Ana]]", "Mill.md")
    mill = table.campaign.pages.get(name="Mill")
    assert list(linking.pages_linking_to(gm, mill)) == [waiting]
    assert list(linking.pages_linking_to(gm, ana)) == [mill]


def test_a_download_comes_back_as_it_was(table):
    gm, other = viewer_of(table, table.gm), Table(slug="other")
    picture = picture_markdown(add_picture(gm, upload()))
    write(gm, 'Who? "Me"', f"{picture}\n\n:::gm\nHim.\n:::", kind="person", date=date(2020, 2, 3))
    road = write(gm, "Road", "---\ntags: [a]\n---\nLong.", kind="adventure")
    for position, name in (2, "Ford"), (1, "Inn"):
        write(gm, name, "Wet.", "all", kind="scene", adventure=road.key, position=position)
    write(viewer_of(table, table.player), "Diary", "Dear diary")
    write(gm, "Index", '[[Who? "Me"]]')
    content = download.zipped(gm)

    send(other, content)
    send(table, content)

    def held(campaign):
        pages = campaign.pages.exclude(name="Index").order_by("name")
        return list(pages.values_list("name", "kind", "date", "author", "text", "position"))

    assert held(other.campaign) == held(table.campaign)
    assert table.campaign.pages.count() == other.campaign.pages.count() == 6
    assert table.campaign.pictures.get().key == other.campaign.pictures.get().key
    assert leads_to(other, "Index") == leads_to(table, "Index")
    assert adventures.next_scene(other.campaign).scene.name == "Inn"
    assert not other.campaign.pages.exclude(audience="gms")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(table, encoding):
    text = "---\r\ntitle: 'La señora'\r\ndate: soon\r\n---\r\n¿Qué pasó en el cañón?\r\n"
    send(table, text.encode(encoding), "nota.MD")
    page = table.campaign.pages.get()
    assert (page.name, page.text) == ("La señora", "---\ndate: soon\n---\n¿Qué pasó en el cañón?")


@pytest.mark.parametrize(
    "raw",
    [
        "Lugares\\Ávila y el cañón.md".encode("cp850"),
        "Ávila y el cañón.md".encode(),
        unicodedata.normalize("NFD", "Ávila y el cañón.md").encode(),
    ],
)
def test_names_read_as_windows_and_macos_pack_them(table, raw):
    stand_in = "x" * len(raw)
    send(table, zipped({ZipInfo(stand_in): "text"}).replace(stand_in.encode(), raw))
    assert table.campaign.pages.get().name == "Ávila y el cañón"


def test_a_name_reads_as_winrar_packs_it_with_a_second_name_in_unicode(table):
    raw, second = "Ávila.md".encode("cp850"), "Ávila.md".encode()
    info = ZipInfo("x" * len(raw))
    info.extra = struct.pack("<HHBL", 0x7075, 5 + len(second), 1, crc32(raw)) + second
    send(table, zipped({info: ""}).replace(info.filename.encode(), raw))
    assert table.campaign.pages.get().name == "Ávila"


@pytest.mark.parametrize(
    ("title", "name"),
    [("Lab\u00a0👩\u200d💻", "Lab 👩\u200d💻"), (r'"a\0"', "file"), ("[a", "file")],
)
def test_a_title_is_taken_if_it_is_text(table, title, name):
    send(table, f"---\ntitle: {title}\n---\n".encode(), "file.md")
    assert table.campaign.pages.get().name == name


def test_each_bad_file_is_named_with_its_reason_and_the_rest_is_imported(table):
    contents = {
        "Good.md": "![[torn.png]]",
        "torn.png": PNG[:20],
        "<b>Long.md": "a " * limits.MAX_TEXT,
        "Binary.md": PNG,
    }
    report = said(send(table, contents))
    assert table.campaign.pages.get().name == "Good"
    assert "Go on in a new one. <b>Long.md" in report
    assert "in UTF-8. Binary.md" in report
    assert "torn.png" in report


@pytest.mark.parametrize(
    ("content", "name", "status", "words"),
    [
        (b"PK\x03\x04 cut short", "vault.zip", 422, "or a whole ZIP file"),
        (PNG, "map.png", 422, "isn’t a Markdown file"),
        (b"", "empty.md", 422, "empty"),
        (zipped({"word/document.xml": "<w/>"}), "notes.docx", 422, "document.xml"),
        (zipped({"a.md": "a"}, ZIP_BZIP2), "vault.zip", 422, "unusual method"),
        (zipped({"a.md": "abc"}, 0).replace(b"abc", b"abd"), "vault.zip", 422, "Damaged"),
        (zipped({"a.md": "a" * 2000}), "vault.zip", 413, "in parts"),
        (zipped({f"{n}.pdf": "" for n in range(11)}), "vault.zip", 413, "in parts"),
        (zipped({f"{n}.md": "" for n in range(4)}), "vault.zip", 413, "Delete some pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_why_and_changes_nothing(table, monkeypatch, content, name, status, words):
    monkeypatch.setattr(files, "MAX_NOTES_SIZE", 1000)
    monkeypatch.setattr(files, "MAX_FILES", 10)
    monkeypatch.setattr(limits, "MAX_PAGES", 3)
    response = send(table, content, name)
    assert (response.status_code, words in response.text) == (status, True)
    assert not table.campaign.pages.exists()


def test_no_import_lets_out_what_a_note_hid(table):
    chance = Random(7)
    pieces = ["---\n", "title: T\n", "kind: place\n", ":::gm\n", ":::\n", "%%", "\n", "<!--", "-->"]
    pieces += ["[a](b.md)", "![[map.png]]", "> [!secret]\n", "[a %%b](c.md)", "[a](c%%.md)"]
    pieces += [
        "[a](c%25%25.md)",
        "![[map.png|%%]]",
        "![](%%/map.png)",
        "[!gm](a.md)",
        "title: %%\n",
    ]
    texts = [
        "".join(f"w{n}x\n" if chance.random() < 0.4 else chance.choice(pieces) for n in range(12))
        for _note in range(300)
    ]
    send(table, {f"{n}.md": text for n, text in enumerate(texts)} | {"map.png": PNG})

    for text, page in zip(texts, table.campaign.pages.order_by("pk"), strict=True):
        before, after = passages.open_text(text), passages.open_text(page.text)
        assert not [n for n in range(12) if f"w{n}x" in after and f"w{n}x" not in before], text
