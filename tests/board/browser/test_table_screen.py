"""The table screen on a TV, measured. Sizes are given as they would be at 1080p."""

from itertools import cycle, product

import pytest
from playwright.sync_api import expect

from combat.rules.playing import Auto, Span
from combat.rules.scene import Reveal
from combat.rules.staging import AddReminder, Disclose
from combat.systems import SYSTEMS
from tests.browser.inspector import faults_in
from tests.browser.live import watch
from tests.soaking import length
from tests.table import Table

TVS = [(1280, 720), (1920, 1080), (3840, 2160)]
NAMES = ["Íñigo de Valdemoro", "Ana", "Beatriz", "Gonzalo", "Urraca"]

MEASURE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = (selector) => all(selector).filter((each) => each.offsetWidth > 20);
    const hasText = (each) => [...each.childNodes].some((node) => node.nodeValue?.trim());
    const size = (each) => parseFloat(getComputedStyle(each).fontSize) * 1080 / innerHeight;
    const smallest = (selector) => Math.min(...shown(selector).filter(hasText).map(size));
    const overflows = (each) =>
        each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
    return {
        text: smallest("#live *"),
        headline: smallest(".tv-blow h2, .tv-blow h2 *"),
        cut: all("html, #blows, .tv-panel").filter(overflows).map((each) => each.innerText),
    };
}"""


def fight_of(system, heroes, foes):
    table = Table(system)
    table.campaign.screen_token = "tv"
    table.campaign.save()
    party = [
        table.character(f"{NAMES[n % 5]}{'s' * (n // 5)}", ["sword"], owner=table.player)
        for n in range(heroes)
    ]
    bandit = table.character("Salteador de caminos", ["axe"], kind="template")
    seat = table.running(party, [bandit], copies=foes)
    seat.play(AddReminder(seat[NAMES[0]].id, "Cegado por la arena"))
    seat.play(Disclose(seat.scene.state.fighters[-1].id, Reveal.HEALTH))
    return seat


# Heroes and foes, and the least size of any text and of a blow's headline.
CROWDS = [(1, 1, 27, 36), (2, 5, 24, 36), (10, 10, 24, 36), (4, 16, 24, 36), (5, 95, 22, 36)]


@pytest.mark.soak
@pytest.mark.parametrize(
    ("system", "crowd"),
    length(list(zip(cycle(SYSTEMS), CROWDS)), list(product(SYSTEMS, CROWDS))),
    ids=str,
)
def test_it_fills_a_tv_with_large_text_and_cuts_nobody_off(page_for, system, crowd):
    heroes, foes, text, headline = crowd
    seat = fight_of(system, heroes, foes)
    seat.play(Auto(Span.ROUND))
    tv = watch(page_for(locale="es-ES", reduced_motion="reduce"), "/screen/tv/")
    expect(tv.locator(".tv-card")).to_have_count(heroes + foes)
    for width, height in TVS:
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        measured = tv.evaluate(MEASURE)
        assert measured["cut"] == []
        assert tv.evaluate("document.documentElement.scrollHeight") == height
        assert measured["text"] >= text
        assert measured["headline"] >= headline


def test_it_follows_the_turn_and_tells_each_blow(page_for):
    seat = fight_of("3d6", 1, 1)
    first, second = (each.name for each in seat.scene.state.fighters)
    tv = watch(page_for(), "/screen/tv/")
    expect(tv.locator("[aria-current] > div > .tv-name")).to_have_text(first)

    seat.play(Auto(), attack="3", defence="18")
    expect(tv.locator(f"#blow-{seat.seq}-0")).to_be_visible()
    expect(tv.locator("[aria-current] > div > .tv-name")).to_have_text(second)
    expect(tv.locator(".tv-target")).to_have_text(second)
    assert faults_in(tv) == []


def test_the_gm_pauses_steps_and_skips_while_play_goes_on(page_for):
    seat = fight_of("3d6", 3, 3)
    gm, tv = watch(page_for(seat.table.gm), seat.url), watch(page_for(), "/screen/tv/")
    gm.get_by_role("button", name="Pause").click()
    expect(tv.locator("body[data-paused]")).to_be_attached()

    for _ in range(5):
        seat.play(Auto(), attack="3", defence="18")
    blows = [tv.locator(f"#blow-{seat.seq - back}-0") for back in (4, 3, 2, 1, 0)]
    expect(blows[-1]).to_be_attached()
    expect(blows[0]).to_be_hidden()
    for blow in blows[:2]:
        gm.get_by_role("button", name="Next blow").click()
        expect(blow).to_be_visible()
    gm.get_by_role("button", name="Next blow").evaluate("each => (each.click(), each.click())")
    expect(blows[3]).to_be_visible()
    gm.get_by_role("button", name="Skip the rest").click()
    expect(blows[-1]).to_be_visible()
    expect(tv.locator("body[data-paused], body[data-telling]")).to_have_count(0)
