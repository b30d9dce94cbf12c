"""Uploading a picture, who may see it, and how many fit."""

from io import BytesIO

import pytest
from PIL import Image

from characters.models import Picture, PictureFile
from characters.models import picture as limits
from characters.pictures import cleaning, uses
from tests.pictures.samples import upload
from tests.table import browser


def send(table, user, file=None):
    return browser(user).post(f"{table.url}pictures/", {"file": file or upload("Old mill.PNG")})


def seen_by(table, url):
    users = table.gm, table.player, table.teammate, table.outsider
    return [user.username for user in users if browser(user).get(url).status_code == 200]


@pytest.fixture
def in_use(monkeypatch):
    """The ids of pictures that something public uses."""
    ids = set()

    class Poster(uses.Use):
        def shows(self, viewer, picture, encounter_id):
            return picture.pk in ids

    monkeypatch.setattr(uses, "_USES", [Poster()])
    return ids


def test_an_upload_leads_to_its_page_and_its_bytes(table):
    page = send(table, table.gm)["Location"]
    response = browser(table.gm).get(f"{page}file")

    assert page == f"{table.url}pictures/{Picture.objects.get().pk}/"
    assert "Old mill" in browser(table.gm).get(page).text
    assert response["Content-Type"] == "image/webp"
    assert Image.open(BytesIO(response.content)).size == (8, 6)


def test_a_new_picture_is_for_the_gms_and_its_uploader(table):
    for uploader, expected in (table.gm, ["marta"]), (table.player, ["marta", "pau"]):
        page = send(table, uploader)["Location"]
        for path in "", "file", "thumbnail":
            assert seen_by(table, page + path) == expected


def test_players_see_a_picture_only_while_it_is_used(table, in_use):
    page, player = send(table, table.gm)["Location"], browser(table.player)
    in_use.add(Picture.objects.get().pk)
    again = {"If-None-Match": player.get(f"{page}file")["ETag"]}

    assert seen_by(table, f"{page}file") == ["marta", "pau", "teo"]
    assert "Old mill" not in player.get(page).text + player.get(f"{table.url}pictures/").text
    assert player.post(f"{page}delete/").status_code == 403
    assert player.get(f"{page}file", headers=again).status_code == 304
    in_use.clear()
    assert player.get(f"{page}file", headers=again).status_code == 404


def test_the_table_screen_sees_what_every_player_may_until_its_link_changes(table, in_use):
    table.campaign.screen_token = "token"
    table.campaign.save()
    file, screen = send(table, table.gm)["Location"] + "file", browser()
    screen.get("/screen/token/")

    assert screen.get(file).status_code == 404
    in_use.add(Picture.objects.get().pk)
    assert screen.get(file).status_code == 200
    table.campaign.screen_token = ""
    table.campaign.save()
    assert screen.get(file).status_code == 302


def test_a_refusal_says_why_and_stores_nothing(table, monkeypatch):
    monkeypatch.setattr(cleaning, "MAX_UPLOAD", 1_000)
    for data, status, reason in [
        (b"words", 422, "isn’t a PNG"),
        (b"", 422, "empty"),
        (bytes(1_001), 413, "too large"),
    ]:
        response = send(table, table.gm, upload(data=data))
        assert (response.status_code, reason in response.text) == (status, True)
    assert browser(table.gm).post(f"{table.url}pictures/").status_code == 422
    assert not Picture.objects.exists()


def test_a_full_campaign_takes_more_once_a_picture_is_deleted(table, monkeypatch):
    page = send(table, table.gm)["Location"]
    monkeypatch.setattr(limits, "MAX_PICTURES_SIZE", Picture.objects.get().size * 2 - 1)

    assert [send(table, user).status_code for user in (table.gm, table.player)] == [413, 413]
    browser(table.gm).post(f"{page}delete/")
    assert not PictureFile.objects.exists()
    assert send(table, table.gm).status_code == 302


def test_one_player_cannot_take_all_the_room(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PLAYERS_PICTURES", 1)
    users = table.player, table.player, table.teammate, table.gm

    assert [send(table, user).status_code for user in users] == [302, 413, 302, 302]
