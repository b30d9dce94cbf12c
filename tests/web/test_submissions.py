from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.utils import timezone

from characters.accounts import password_links
from characters.models import Campaign, Character, Submission
from characters.web import submissions
from megazoria import archives
from tests.guards.browsing import Page
from tests.table import PASSWORD, Table, browser, client_for
from tests.tables.desk import Desk, text

NEW = "/new-campaign/"


@pytest.fixture
def desk(table):
    return Desk(table)


def new_campaign(desk, **changes):
    return desk.form(NEW) | {"name": "Tale", "system": "3d6", "with_adventure": ""} | changes


def with_file(form, name, content):
    return form | {name: SimpleUploadedFile("file.csv", content)}


def test_a_repeat_is_led_where_the_first_was(desk):
    form = new_campaign(desk)
    assert [desk.client.post(NEW, form).url for _ in range(2)] == ["/campaigns/tale/"] * 2
    assert Campaign.objects.filter(name="Tale").count() == 1


def test_a_form_opened_again_or_sent_with_no_id_is_no_repeat(desk):
    bare = {"name": "Tale", "system": "3d6"}
    for form in new_campaign(desk), new_campaign(desk), bare, bare:
        desk.client.post(NEW, form)
    assert Campaign.objects.filter(name="Tale").count() == 4


def test_a_refused_form_is_corrected_and_sent_again(desk):
    form = new_campaign(desk, name="")
    assert desk.client.post(NEW, form).status_code == 200
    assert not Submission.objects.exists()
    assert desk.client.post(NEW, form | {"name": "Tale"}).url == "/campaigns/tale/"


def test_a_form_changed_after_back_is_new_even_if_changed_back(desk):
    url, ana = f"{desk.table.url}members/assign/", desk.table.character("Ana")
    for user in desk.table.player, desk.table.teammate, desk.table.player:
        desk.client.post(url, {"submission": "one", "character": ana.pk, "owner": user.pk})
        ana.refresh_from_db()
        assert ana.owner == user


def test_a_refusal_by_message_is_not_remembered(desk):
    members = desk.campaign.memberships
    url = f"{desk.table.url}members/{members.get(is_gm=True).pk}/remove/"
    assert "needs a GM" in text(desk.client.post(url, {"submission": "one"}, follow=True))
    members.update(is_gm=True)
    assert desk.client.post(url, {"submission": "one"}).url == "/"


@pytest.mark.parametrize("first_answer_arrives", [True, False])
def test_a_repeat_shows_the_firsts_message_once(desk, first_answer_arrives):
    url = desk.item_url("kevlar")
    form = desk.form(url) | {"name": "<i>Vest", "_saveasnew": ""}
    desk.client.post(url, form)
    if not first_answer_arrives:
        del desk.client.cookies["messages"]
    page = desk.client.post(url, form, follow=True).text
    assert page.count("&lt;i&gt;Vest</a>” was added successfully") == 1


def test_a_change_of_password_whose_answer_was_lost_is_confirmed(desk):
    url, new = "/accounts/password/", "another long secret"
    form = desk.form(url) | {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    cookies = deepcopy(desk.client.cookies)
    desk.client.post(url, form)
    desk.client.cookies = cookies
    assert "Your password has been changed." in text(desk.client.post(url, form, follow=True))


def test_a_lazily_translated_message_is_shown(table):
    data = {"new_password1": "another long secret", "new_password2": "another long secret"}
    link = password_links.new_link(table.player)
    response = browser(table.gm).post(link, data | {"submission": "one"}, follow=True)
    assert "Your password has been changed." in response.text


def test_a_check_is_rolled_once_for_each_sender_and_each_time_it_is_shown(table, hero):
    def shown():
        url = hero.get_absolute_url()
        return next(f for f in Page(url, gm.get(url)).forms if f.url.endswith("check/"))

    gm, player = client_for(table.gm), client_for(table.player)
    form = shown()
    answers = [gm.post(form.url, form.data, follow=True).text for _ in range(2)]
    assert hero.entries.count() == 1
    assert answers[0] == answers[1]
    player.post(form.url, form.data)
    gm.post(form.url, shown().data)
    assert hero.entries.count() == 3


def test_a_spreadsheet_is_imported_once(desk):
    url, content = f"{desk.url}armours/import/", b"name,physical\nBarrel,2\n"
    form, gm = desk.form(url), client_for(desk.table.gm)
    preview = Page(url, gm.post(url, with_file(form, "file", content)))
    form["confirm"] = next(a["value"] for _, a in preview.elements if a.get("name") == "confirm")
    answers = [gm.post(url, with_file(form, "file", content)) for _ in range(2)]
    assert [each["HX-Redirect"] for each in answers] == [desk.list_url("armours")] * 2


def test_another_file_in_the_same_form_is_no_repeat(desk):
    url, form = "/import-campaign/", desk.form("/import-campaign/")
    for campaign in desk.campaign, Table(slug="other").campaign:
        desk.client.post(url, with_file(form, "archive", archives.export_campaign(campaign)))
    assert Campaign.objects.count() == 4


def test_a_failure_leaves_nothing_to_be_taken_for_the_first(desk, monkeypatch):
    monkeypatch.setattr(archives, "import_campaign", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        desk.client.post("/import-campaign/", with_file({"submission": "one"}, "archive", b"x"))
    assert not Submission.objects.exists()


def test_the_change_and_its_record_are_one_transaction(desk, monkeypatch):
    monkeypatch.setattr(submissions, "_record", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        desk.client.post(NEW, new_campaign(desk))
    assert not Campaign.objects.filter(name="Tale")


def test_a_repeat_of_what_has_not_finished_is_told_so(desk, monkeypatch):
    form = new_campaign(desk)
    desk.client.post(NEW, form)
    Submission.objects.update(location="")
    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0)
    response = desk.client.post(NEW, form)
    assert (response.status_code, "already sent" in response.text) == (503, True)


def test_old_submissions_are_forgotten(desk):
    desk.client.post(NEW, new_campaign(desk))
    Submission.objects.update(time=timezone.now() - timedelta(hours=25))
    desk.client.post(NEW, new_campaign(desk, name="Next"))
    assert [each.location for each in Submission.objects.all()] == ["/campaigns/next/"]


@pytest.mark.parametrize("url", [NEW, "/import-campaign/"])
def test_simultaneous_repeats_count_as_one(transactional_db, url):
    desk = Desk(Table())
    form = desk.form(url) | {"name": "Tale", "system": "3d6"}
    archive, together = archives.export_campaign(desk.campaign), Barrier(4)

    def send(client):
        together.wait()
        try:
            return client.post(url, with_file(form, "archive", archive)).url
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        places = set(pool.map(send, [browser(desk.table.gm) for _ in range(4)]))
    assert places == {Campaign.objects.exclude(slug="saga").get().get_absolute_url()}


@pytest.mark.parametrize("closed", ["locked", "archived"])
def test_edits_to_a_sheet_that_was_closed_meanwhile_are_handed_back(desk, hero, closed):
    url = f"{hero.get_absolute_url()}edit/"
    desk.client.force_login(desk.table.player)
    form = desk.form(url) | {"notes": "A long story"}
    Character.objects.update(**{closed: True})
    refused = desk.client.post(url, form)
    assert refused.status_code == 403
    assert "A long story" in refused.text
    assert "Your edits are still here" in refused.text
    assert Character.objects.get().notes == ""
    Character.objects.update(**{closed: False})
    desk.client.post(url, form)
    assert Character.objects.get().notes == "A long story"
