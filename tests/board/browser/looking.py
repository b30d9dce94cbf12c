"""Shorthand for the parts of a board that are a tap away."""

from playwright.sync_api import expect


def news(page):
    """What the newest entry added to the story."""
    return page.locator("#story > :is(.routine, .moments)").first


def arithmetic(page):
    """Open the newest moment, and give its steps."""
    news(page).locator("summary").first.click()
    steps = news(page).locator(".steps").first
    expect(steps).not_to_be_empty()
    return steps


def unfold(page, *names):
    """Open the `<details>` of each of these classes or ids: style, own-spend, ways."""
    for name in names:
        closed = page.locator(f":is(.{name}, #{name}):not([open]) > summary:visible")
        page.locator(f":is(.{name}, #{name}) > summary:visible").first.wait_for()
        if closed.count():
            closed.first.click()
    return page


def show(page, pane):
    page.click(f"[data-pane={pane}]")
    return page
