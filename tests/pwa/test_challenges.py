"""A challenge link gives a friend the same game, with no server."""

import re

import pytest

from tests.pwa.player import Player


def link_of(player):
    return re.search(r'data-share="[^"]*\?open=([^"]+)"', player.tap("Challenge").html)[1]


@pytest.mark.slow
def test_a_friend_gets_the_same_dice_and_cards_whatever_either_has_seen_lately():
    ana = Player().visit("/new/calories").fill("name-0", "Ana").tap("Start$").finish()
    ana.tap("Play again").finish()
    assert ana.state.settings.recent
    friend = Player(opened=link_of(ana)).fill("name-0", "Sam").tap("Start$").finish()
    assert friend.state.drawn == ana.state.drawn
    assert "Sam ties with Ana" in friend.text


def test_years_results_compare_by_rolls_used():
    ana = Player().start("years", sprint=True).finish()
    rolls, hands = ana.state.players[0].rolls, ana.state.hands
    friend = Player(opened=link_of(ana)).fill("name-0", "Sam").tap("Start").finish()
    assert friend.state.hands == hands
    assert re.search(
        f"Sam (beats|ties with|is behind) Player 1.*Player 1: {rolls} rolls", friend.text
    )


@pytest.mark.parametrize("cut", [5, 40, -3])
def test_a_link_that_was_cut_short_says_so(cut):
    link = link_of(Player().start("calories", mode="cards").finish())
    friend = Player(opened="/challenge/" + link.removeprefix("/challenge/")[:cut])
    assert "part of it is missing" in friend.text
    assert friend.path == "/"


def test_real_dice_make_no_challenge():
    assert not Player().start("years", dice="real", sprint=True).finish().find("Challenge")


def test_a_challenge_that_the_computer_finished_says_why_there_is_no_result():
    ana = Player().visit("/new/years").fill("name-0", "Ana").start("years", sprint=True).finish()
    friend = Player(opened=link_of(ana)).fill("name-0", "Sam").tap("Start")
    friend.tap("Menu").tap("Hand to computer").finish()
    assert "The computer finished the game in that seat." in friend.text
    assert not friend.find("Challenge a friend")
    assert [remark[:6] for remark in friend.page.texts(".remark")] == ["Robin:"]
