"""A screen drawn from remembered fragments, or patched, is the screen drawn from nothing."""

import re

import pytest

from tests.pwa.player import Player
from wellplayed_pwa.core import rendering
from wellplayed_pwa.core.fragments import Drawing

PARTIAL = re.compile(r'<hx-partial id="(.+?)" hx-swap="outerMorph">(.*?)</hx-partial>', re.DOTALL)


def patched(html, patch):
    for element_id, content in PARTIAL.findall(patch):
        html = html.replace(element(html, element_id), content)
    return html


def element(html, element_id):
    opening, depth = re.search(rf'<(\w+) id="{element_id}"', html), 0
    for tag in re.compile(rf"<(/?){opening[1]}\b[^>]*>").finditer(html, opening.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[opening.start() : tag.end()]
    raise AssertionError(f"#{element_id} never ends")


@pytest.fixture
def patches(monkeypatch):
    """Checks every screen that is drawn, and gathers the patches."""
    render, found = rendering.render, []

    def checked(screen, shared, shown):
        drawing = render(screen, shared, shown)
        afresh = render(screen, shared, Drawing())
        assert (drawing.html, drawing.actions) == (afresh.html, afresh.actions)
        if patch := drawing.patch_from(shown):
            assert patched(shown.html, patch) == drawing.html
            found.append(patch)
        return drawing

    monkeypatch.setattr(rendering, "render", checked)
    return found


@pytest.mark.slow
def test_nothing_stale_is_shown_in_whole_games_with_and_without_a_rival(patches):
    player = Player().visit("/new/years").tap("Remove Robin")
    assert player.start("years", add=["person"], sprint=True).finish().state.winners
    assert patches
    assert Player().start("years", sprint=True).finish().state.winners


@pytest.mark.parametrize("rival", [[], ["computer"]])
def test_a_roll_sends_only_its_own_pad(patches, rival):
    player = Player().visit("/new/years").tap("Remove Robin")
    player.start("years", add=["person"] * 3 + rival, spot_it=True)
    player.play_until(lambda: player.state.phase == "rolling")
    assert ("data-tick" in player.page.root) == bool(rival)
    for seat in (0, 2):
        player.time += 0.05
        player.press(next(each for each in player.page.buttons if rolls_for(each, seat)))
    assert [element_id for element_id, _ in PARTIAL.findall(patches[-1])] == ["roll-2"]


def test_a_line_of_the_narrator_sends_none_of_the_table(patches):
    player = Player().start("years")
    player.play_until(lambda: player.state.phase == "rolling").tap("Narrator")
    patches.clear()
    player.tap("Status")
    sent = {element_id for patch in patches for element_id, _ in PARTIAL.findall(patch)}
    assert {"dock", "announcer"} <= sent <= {"bar", "dock", "messages", "announcer"}


def test_an_unchanged_screen_is_sent_whole_so_that_the_page_sets_its_timers_again(patches):
    player = Player().visit("/new/years").tap("Remove Robin").start("years", add=["person"])
    player.play_until(lambda: player.state.phase == "rolling")
    player.request("POST", "/refresh").request("POST", "/refresh")
    assert patches == []


def rolls_for(button, seat):
    return button.command == {"type": "roll", "seat": seat, "value": None}
