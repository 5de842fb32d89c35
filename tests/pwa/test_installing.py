"""The first visit's steps, passing the app on, and the screens that an installed app needs."""

import pytest

from tests.helpers.serving import ROOT
from tests.pwa.player import Player
from tests.pwa.user_agents import ANDROID, IOS, MAC, SAFARI
from wellplayed_pwa.storage.store import MemoryStore, StorageFailed

URL = "https://ana.example/games/"


def visitor(install, agent=SAFARI, **facts):
    return Player(**{"install": install, "agent": agent, "offline": "ready", "url": URL, **facts})


@pytest.mark.parametrize(
    ("install", "agent", "step"),
    [
        ("ios", SAFARI, "Share. It may be under"),
        ("ios", MAC, "Share. It may be under"),  # An iPad.
        ("ios", f"{IOS} CriOS/138.0 Mobile/15E148 Safari/604.1", "Share, by the address"),
        ("ios", f"{IOS} Mobile/15E148 Instagram 385.0", "Open in browser"),
        ("none", f"{ANDROID} SamsungBrowser/28.0 Chrome/130.0 Mobile Safari/537.36", "Add to,"),
        ("none", "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Firefox/140.0", "choose Install"),
        ("none", "Mozilla/5.0 (Linux; Android 15; wv) Version/4.0 Chrome/138", "Open in browser"),
        ("none", MAC, "Add to Dock"),
        ("prompt", f"{ANDROID} Chrome/138.0 Mobile Safari/537.36", "home screen Install"),
    ],
)
def test_a_first_visit_shows_this_browsers_steps_once(install, agent, step):
    player = visitor(install, agent)
    assert step in player.report(persisted=False).text
    assert step not in player.visit("/").reloaded().text


@pytest.mark.parametrize(
    "facts",
    [
        {"install": "installed"},
        {"install": "ios", "offline": "unavailable"},
        {"install": "none", "agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Firefox/140.0"},
    ],
)
def test_no_steps_are_pressed_on_a_browser_that_has_no_use_for_them(facts):
    player = visitor(**facts)
    assert (player.path, "install" in player.page.ids, player.store.items) == ("/", False, {})


def test_on_home_the_steps_cost_no_tap_and_go_when_the_player_moves_on():
    player = visitor("none", "Linux").report(install="prompt")
    assert player.tap("^Install").effects == [{"name": "install"}]
    assert "install" not in player.tap("Healthy Years").tap("Back").page.ids
    assert "install" not in visitor("prompt").tap("Not now").page.ids


def test_on_an_iphone_they_come_before_a_link_and_before_a_tap_made_while_starting():
    player = visitor("ios", opened="/join/BCDF", rooms=True)
    assert player.find("Copy")[0].attributes["data-copy"] == f"{URL}?open=/join/BCDF"
    assert player.request("GET", "/new/years", scene="/").path == "/install"
    assert player.tap("Play in the browser").path == "/new/years"
    assert player.tap("Back").path == visitor("ios").tap("Back").path == "/"


def test_the_apps_own_address_is_passed_on_and_printed():
    player = Player(url=URL).tap("Settings").tap("Pass it on")
    assert player.find("Share")[0].attributes["data-share"] == URL
    assert "cannot reach" not in player.text
    assert "ana.example/games" in player.tap("poster").text
    assert "cannot reach" in Player(url="http://127.0.0.1:8000/").visit("/pass-on").text


def test_only_an_installed_iphone_app_is_told_how_else_to_print():
    assert "into Safari" in visitor("installed", ios=True).visit("/print/plan").text
    assert "into Safari" not in visitor("installed").visit("/print/plan").text


def test_it_is_not_called_ready_offline_until_the_next_start_will_be_quick():
    assert "Ready offline" not in Player(offline="ready", preparing=True).text
    assert "Ready offline" in Player(offline="ready", preparing=False).text


def test_the_licences_are_a_screen_with_a_way_back():
    player = Player().tap("Settings").tap("Licences")
    assert player.effects == [{"name": "read_notices"}]
    notices = (ROOT / "THIRD-PARTY-NOTICES.md").read_text("utf-8")
    player.request("POST", "/licences", {"text": notices})
    assert "Pyodide MPL-2.0 · licences/MPL-2.0.txt" in player.text
    assert "|" not in player.text
    assert player.tap("Back").path == "/settings"


def test_the_check_believes_storage_only_if_it_gives_back_what_was_written():
    class Full(MemoryStore):
        async def write(self, changes, expect=None):
            raise StorageFailed("QuotaExceededError")

    for store, finding in ((MemoryStore(), "It saves, with 9 MB"), (Full(), "Nothing is being")):
        player = Player(store).visit("/check")
        assert (
            finding in player.request("POST", "/check/storage", {"outcome": "ok", "figure": 9}).text
        )
        assert store.items == {}
