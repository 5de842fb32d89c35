"""The real app across two builds. tests/browser/platform has the finer points of updating."""

from playwright.sync_api import expect

from tests.browser import playing
from tests.helpers.serving import copy_sources


def build_of(phone):
    return phone.page.get_attribute("html", "data-build")


def test_a_new_build_waits_out_a_game_and_then_resumes_it(phone, server, tmp_path):
    page, old = phone.page, build_of(phone)
    playing.start(phone, "Caloric Consequences", names=["Ana", "Ben"])
    playing.play_to(phone, ".option.revealed")
    shown = page.locator(".scores, .card").all_inner_texts()

    home = copy_sources(tmp_path) / "pwa/wellplayed_pwa/screens/home/home.html"
    home.write_text(home.read_text("utf-8") + "{# The next build. #}\n", "utf-8")
    server.start(source=tmp_path)
    page.evaluate("navigator.serviceWorker.ready.then((ready) => { window.registration = ready; })")
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("() => Boolean(window.registration.waiting)")
    server.stop()
    assert "Update now" not in phone.settle().text()
    assert page.locator(".scores, .card").all_inner_texts() == shown
    assert build_of(phone.reload()) == old

    playing.press(phone, page.locator("[data-back]"))
    with page.expect_navigation():
        page.get_by_role("button", name="Update now").dispatch_event("click")
    assert build_of(phone.settle()) != old
    expect(page.get_by_role("button", name="Update now")).to_have_count(0)
    phone.tap("Carry on")
    assert page.locator(".scores, .card").all_inner_texts() == shown
    turn = playing.scene(phone)
    assert playing.scene(playing.step(phone)) != turn
