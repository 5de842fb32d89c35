"""One visit, then no server at all."""

from playwright.sync_api import expect

from tests.browser import playing, talking
from tests.helpers import speech_model
from tests.helpers.serving import FileServer, export, through_git_on_windows
from tests.pwa.player import Player


def install_and_lose_the_signal(phone, host):
    phone.open().page.get_by_text("Ready offline").wait_for()
    assert phone.page.evaluate("performance.getEntriesByName('boot-cache-built').length")
    session = phone.context.new_cdp_session(phone.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    talking.get_model(phone)
    host.stop()
    return phone.relaunch().page


def test_both_games_are_played_by_touch_with_the_server_stopped(shared_server, new_phone):
    server = shared_server.start("--voice-model", speech_model.model_folder())
    phone = new_phone(server.url, scripts=[talking.AUDIO])
    page = install_and_lose_the_signal(phone, server)

    playing.start(phone, "Caloric Consequences", names=["Ana", "Sam"])
    playing.play_to(phone, ".option.revealed", touch=True)
    assert playing.survives_a_reload(phone, ".scores, .card")
    assert playing.finish(phone).page.locator(".winner h2").inner_text() in ("Ana wins", "Sam wins")

    playing.start(phone.tap("Home"), "Healthy Years", names=["Ana", "Sam"])
    playing.play_to(phone, ".score", touch=True)
    assert playing.survives_a_reload(phone, ".score, .target")
    talking.say(phone, talking.next_phrase(talking.listen(phone)))
    assert any(line.endswith((", for Ana.", ", for Sam.")) for line in talking.spoken(phone))
    phone.touch(page.locator("#listen"))
    assert "Finished" in playing.finish(phone).text()


def test_an_export_installs_hears_and_ends_each_game_with_all_its_motion(new_phone, tmp_path):
    site = export(tmp_path / "site", "--voice-model", speech_model.model_folder())
    through_git_on_windows(site, tmp_path / "games/well-played")
    host = FileServer(tmp_path, "games/well-played/").start()
    try:
        phone = new_phone(host.url, scripts=[talking.AUDIO], reduced_motion="no-preference")
        page = install_and_lose_the_signal(phone, host)
    finally:
        host.stop()

    phone.take_over(Player().start("years", names=["Ana", "Sam"], sprint=True).nearly_finish(3))
    assert "Finished" in playing.finish(phone).text()

    cards = Player().start("calories", names=["Ana", "Sam"], mode="cards")
    phone.take_over(cards.play_until(lambda: len(cards.state.drawn) == 12))
    talking.say(talking.listen(phone), "option two")
    expect(page.locator(".revealed.chosen kbd")).to_have_text("2")
    assert " wins" in playing.finish(phone).text()
