"""Two phones that have never met, and have no signal, play the same cards."""

import pytest

pytestmark = pytest.mark.slow


def six_cards(phone):
    """Play by the keyboard, and note each card."""
    page, cards = phone.page, []
    for _ in range(6):
        cards.append(page.locator(".card").inner_text())
        for key, then in (
            ("1", ".filling"),
            ("Enter", ".revealed"),
            ("Enter", ".option:enabled, .winner"),
        ):
            phone.pause_between_taps()
            page.keyboard.press(key)
            page.wait_for_selector(then)
    return cards


def test_two_offline_phones_get_the_same_cards_from_a_date_and_from_a_code(server, new_phone):
    ana, ben = new_phone(), new_phone(permissions=["clipboard-read", "clipboard-write"])
    server.stop()
    todays = [six_cards(phone.open().tap("Today’s six").tap("Start")) for phone in (ana, ben)]
    assert todays[0] == todays[1]
    ben.tap("Share your result")
    assert ben.page.evaluate("navigator.clipboard.readText()").startswith("Today’s six, ")
    for phone in (ana, ben):
        phone.tap("Home").tap("Six Cards").tap("Side by side")
    ben.page.get_by_label("three words").fill(
        ana.page.locator("#words").inner_text().replace("\n", " ")
    )
    assert six_cards(ana.tap("Start")) == six_cards(ben.tap("Start")) != todays[0]
