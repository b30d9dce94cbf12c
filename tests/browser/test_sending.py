"""A plain form whose sending fails."""

import pytest
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from playwright.sync_api import expect

from characters.models import Character
from megazoria.hosting.handler import ThreadPoolHandler
from tests.table import PASSWORD


@pytest.fixture
def page(table, page_for, problems):
    """Pau has typed notes on their sheet."""
    problems.expect("status of (401|403|50.)")
    page = page_for(table.player)
    page.goto(f"{table.character('Bea', owner=table.player).get_absolute_url()}edit/")
    type_notes(page)
    return page


def type_notes(page):
    page.locator("[name=name]").fill("Ana")
    page.locator("[name=notes]").fill("A long story")


def save(page):
    page.get_by_role("button", name="Save").click()


def expect_saved(page):
    expect(page.locator("#notes")).to_contain_text("A long story")
    assert Character.objects.count() == 1


def test_what_was_typed_outlasts_the_network(page):
    page.context.set_offline(True)
    save(page)
    expect(page.locator("#trouble")).to_contain_text("What you typed is still here")
    page.context.set_offline(False)
    save(page)
    expect_saved(page)


def test_a_form_whose_answer_was_lost_is_sent_again(page):
    respond = ThreadPoolHandler.respond

    def lose_the_answer(*request):
        respond(*request)
        return HttpResponse("<h1>Bad gateway</h1>", status=502)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ThreadPoolHandler, "respond", lose_the_answer)
        save(page)
        expect(page.locator("#trouble")).to_contain_text("couldn’t finish")
    save(page)
    expect_saved(page)


def test_what_was_typed_outlasts_the_session(page):
    Session.objects.all().delete()
    save(page)
    expect(page.locator("#trouble")).to_contain_text("You were signed out")
    other = page.context.new_page()
    other.goto("/")
    other.locator("[name=username]").fill("pau")
    other.locator("[name=password]").fill(PASSWORD)
    other.keyboard.press("Enter")
    expect(other.get_by_role("link", name="Saga")).to_be_visible()
    save(page)
    expect_saved(page)


def test_a_refusal_is_shown_in_place_and_can_be_corrected(table, page):
    taken = table.character("Ana")
    # Only an open sheet lists enough weapons to get a filter.
    Character.objects.update(opened=True)
    page.reload()
    type_notes(page)
    save(page)
    expect(page.locator("[name=name][aria-invalid=true]")).to_be_focused()
    expect(page.get_by_role("searchbox").first).to_be_visible()
    taken.delete()
    save(page)
    expect_saved(page)
