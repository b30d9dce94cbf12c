from playwright.sync_api import expect


def watch(page, url):
    """Go to a live page, and give it back once its stream is open."""
    page.goto(url)
    expect(page.locator("#live[data-connected]")).to_be_attached()
    return page
