"""Whole games through the screens, in every mode."""

import html
import random
import re

import pytest

from tests.pwa.player import Player

MODES = [
    ("calories", (), {}),
    ("calories", ("person", "team"), {"laps": 2, "scoring": "choice"}),
    ("calories", ("person",), {"mode": "cards", "die": "real", "diet": "vegetarian"}),
    ("calories", (), {"numbers_hidden": True}),
    ("years", (), {}),
    ("years", ("person", "person"), {"sprint": True, "spot_it": True}),
    ("years", ("person",), {"dice": "real", "sprint": True, "workout": 20}),
    ("years", ("team",) * 10, {"auto_call": True, "auto_target": True, "minutes": 5}),
]


@pytest.mark.parametrize(("game", "add", "settings"), MODES)
@pytest.mark.slow
def test_a_game_is_played_to_its_winner_and_every_side_page_opens(game, add, settings):
    player, chance = Player().start(game, add=add, **settings), random.Random(1)
    path, seen = player.path, set()
    while not player.state.over:
        if player.state.phase not in seen:
            seen.add(player.state.phase)
            for page in ("menu", "join", "seat/0", "seat/1", "target/0"):
                player.visit(f"{path}/{page}")
            player.visit(path)
        player.step(chance.choice)

    winner = player.state.seats[player.state.winners[0]].name
    assert re.search(f"{winner}.* (wins|share the win)", player.text)
    assert "Back to the results" in player.visit(f"{path}/seat/0").text
    seats = player.state.seats
    player.visit(path).tap("Play again")
    assert (player.state.over, player.state.seats) == (False, seats)
    assert player.path != path


def test_a_game_is_two_taps_from_home_and_names_are_remembered():
    player = Player().tap("^Healthy Years").fill("name-0", "Ana").tap("Start")
    assert player.state.phase == "talk"
    again = Player(player.store, last="/").tap("^Healthy Years").tap("Start")
    assert [seat.name for seat in again.state.seats] == ["Ana", "Robin"]


def test_c1_age_is_confirmed_once_per_device():
    player = Player().tap("Caloric").tap("We're all 21 or over. Start")
    assert "21" not in Player(player.store, last="/").tap("Caloric").text


@pytest.mark.slow
def test_c5_no_calories_or_sources_are_in_the_page_before_the_choice():
    player, cards = Player().start("calories", add=["person"], laps=3), 0
    while not player.state.over:
        if player.state.phase in ("card", "chosen"):
            drawn = player.state.card
            options = player.table.pack.stacks[drawn.stack][drawn.id].options
            card = html.unescape(player.html[player.html.index('class="options"') :])
            card = re.sub(r"<svg.*?</svg>|hx-post=\S+|id=\S+", "", card)
            for offer in drawn.options:
                card = card.replace(offer.text, "")
            for option in options:
                assert option.source not in player.html
                assert option.calories < 20 or not re.search(rf"\b{option.calories}\b", card)
            cards += 1
        player.step()
    assert cards > 40


def test_c7_the_reveal_shows_the_sum_and_every_option():
    player = Player().start("calories", mode="cards")
    player.play_until(lambda: player.state.phase == "shown")
    figures = [f"{figure.calories:,}" for figure in player.state.figures]
    chosen = figures[player.state.choice - 1]
    assert f": 0 + {chosen} = {chosen}" in player.text
    assert re.findall(r'class="figure">([^<]*) <small>calories', player.html) == figures


def test_hidden_numbers_show_nowhere():
    player = Player().start("calories", mode="cards", numbers_hidden=True)
    player.play_until(lambda: player.state.phase == "shown")
    words = {"", "fewer", "more", "does less", "does more"}
    assert set(re.findall(r'class="figure">([^<]*)', player.html)) <= words
    path = player.finish().path
    total = f"{player.state.players[0].total:,}"
    for page in (path, f"{path}/seat/0", f"{path}/weight/0"):
        assert total not in player.visit(page).text
        assert " lb" not in player.text


def test_kilojoules_replace_calories():
    player = Player().tap("Settings").choose("kilojoules", True).start("calories", mode="cards")
    player.finish()
    assert f"{round(player.state.players[0].total * 4.184):,} kJ" in player.text


@pytest.mark.slow
def test_the_review_has_the_three_best_swaps_and_every_source():
    player = Player().start("calories", laps=3).finish().tap("Player 1")
    lines = player.state.players[0].notepad
    best = sorted(lines, key=lambda line: line.lightest - line.calories)[:3]
    assert player.text.count("instead of") == 3
    assert all(f"{line.lightest_text} instead of {line.text}" in player.text for line in best)
    assert len(player.page.texts("dd")) == len(lines)
    assert "USDA FNDDS" in player.text
    assert re.search("rough rule|was not over", player.tap("If every day").text)


def test_cards_seen_lately_stay_away_for_three_games():
    player, drawn = Player().start("calories", mode="cards"), []
    for _ in range(3):
        drawn += player.finish().state.drawn
        player.tap("Play again")
    assert len(set(drawn)) == len(drawn) == 36


def test_h1_a_board_has_all_26_habits_ticked_as_the_cards_lie():
    player = Player().start("years").tap("Player 1")
    held = len(player.state.hands[0].cards)
    assert player.html.count('aria-label="Held"') == held
    assert player.html.count('aria-label="Not held"') == 26 - held
    assert all(habit.description in player.text for habit in player.table.pack.habits)


def test_h11_a_pause_shows_the_action_a_sourced_fact_and_a_question():
    player = Player().start("years")
    player.play_until(lambda: player.state.scores)
    target = player.state.scores[0].target
    habit = player.table.pack.habit(target.colour, target.number)
    for words in (habit.action, habit.fact, habit.source, habit.question):
        assert words in player.text


def test_each_step_is_explained_once():
    player = Player().start("years")
    assert "Black cards are good habits" in player.text
    assert "Black cards are good habits" in player.report().text
    assert "Black cards are good habits" not in Player(player.store).start("years").text


@pytest.mark.parametrize("away", ["menu", "hidden", "pause"])
def test_timers_hold_while_the_players_are_away(away):
    player = Player().start("years", minutes=5)
    path = player.path
    if away == "hidden":
        player.report(hidden=True)
    else:
        player.tap(away.capitalize())
    player.time += 600
    player.request("POST", "/tick").report(hidden=False).visit(path)
    if away == "pause":
        player.tap("Carry on")
    assert player.page.root["data-tick"] == "240000"  # The warning of the last minute.
    assert player.wait().wait().state.over


def test_undo_hand_over_and_a_latecomer_from_the_menu():
    player = Player().start("years").tap("Pick targets").step()
    assert player.state.players[0].target
    assert player.tap("Menu").tap("Undo").state.players[0].target is None
    assert player.tap("Menu").tap("Hand to computer").state.people == ()
    assert player.tap("Menu").tap("Take over: Player 1").state.people == (0,)
    player.tap("Menu").tap("latecomer").tap("Player 1")
    assert "Every player needs a name" in player.text
    assert "Zoë has joined Player 1" in player.fill("name", "Zoë").tap("Player 1").text


def test_a_tap_from_a_screen_that_has_gone_does_nothing():
    player = Player().start("calories", add=["person"])
    scene, [roll] = player.page.root["data-scene"], player.find("Roll, Player 1")
    version = player.press(roll).table.position.version
    player.press(player.find("Roll, Player 2")[0], scene=scene)
    assert player.table.position.version == version
