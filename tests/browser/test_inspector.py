from tests.browser.inspector import violations_in


def test_a_faint_text_is_found_after_any_number_of_clear_ones(page_for):
    # One that has been on the site would refuse inline styles.
    page = page_for(first_visit=True)
    clear = "<p>Clear</p>" * 20
    for faint in (
        '<p style="color: #ddd">Faint</p>',
        '<div style="background: #222"><p>Faint</p></div>',
        '<div style="opacity: 0.2"><p>Faint</p></div>',
    ):
        page.set_content(f"{clear}{faint}")
        [found] = [each for each in violations_in(page) if each.startswith("color-contrast")]
        assert "Faint" in found
