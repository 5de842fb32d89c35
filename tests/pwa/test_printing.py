"""What goes on to paper. How it comes out is in tests/browser/test_print.py."""

import re

from tests.helpers.spreadsheets import HABIT_ROWS, many_cards
from tests.pwa.importing import imported
from tests.pwa.planning import WALKING, check_in, start_plan, work_on
from tests.pwa.player import Page, Player
from wellplayed_engine.calories.board import BOARD
from wellplayed_engine.packs import Card, Option, builtin
from wellplayed_engine.targets import TARGETS
from wellplayed_pwa.games.calories.paper.card_sheets import card_sheets


def leaves(player):
    return player.html.split('<section class="leaf">')[1:]


def ticks(leaf):
    return [label == "Ticked" for label in re.findall(r'aria-label="(Ticked|Not ticked)"', leaf)]


def cards_shown(player):
    return player.html.count('class="paper-card')


def test_h2_each_board_prints_as_dealt_even_after_play_or_blank():
    player = Player().start("years", add=["person"], sprint=True).finish()
    state = player.state
    boards = leaves(player.tap("Menu").tap("Print the boards"))
    for board, seat, hand in zip(boards, state.seats, state.hands, strict=True):
        dealt = {card.target for card in hand.cards}
        assert seat.name in board
        assert ticks(board) == [target in dealt for target in TARGETS.values()]
    assert [ticks(board) for board in leaves(player.tap("Blank"))] == [[False] * 26] * 3


def test_a_blank_board_and_plan_take_any_habit_pack():
    player = imported(Player(), HABIT_ROWS).visit("/print/years")
    assert builtin("habits").habits[0].description in player.text
    assert "How red 13 looks." in player.choose("packs", "Mine").text
    [plan] = leaves(player.visit("/print/plan"))
    assert ("Do red thing 13" in plan, ticks(plan)) == (True, [False] * (3 * 28 + 26))


def test_h2_a_plan_prints_with_its_steps_and_the_days_checked_in():
    player = start_plan(Player(today="2026-03-18"), "Ana", "Smoking")
    check_in(work_on(player, WALKING, "Get off <a stop> early"))
    [ahead] = leaves(player.tap("print").tap("Print this plan"))
    assert f"Name Ana 1 To gain {WALKING} My next step Get off <a stop> early" in player.text
    assert "16 Mar 23 Mar 30 Mar 6 Apr" in player.text
    wednesday, smoking = 2, 3 * 28 + 13 + 2
    assert [at for at, ticked in enumerate(ticks(ahead)) if ticked] == [wednesday, smoking]
    [behind] = leaves(player.tap("The last four"))
    assert ticks(behind).index(True) == 21 + wednesday


def test_print_and_play_has_the_rules_the_board_score_sheets_and_every_card():
    player = Player().tap("Packs").tap("^Print").tap("Caloric")
    rules, board, scores, *_ = leaves(player)
    assert "the lowest total wins" in rules
    assert re.findall(r"<b>(.*?)(?: &amp;.*)?</b>", board) == list(BOARD)
    assert scores.count("Score sheet") == 4
    assert all(card.scenario in player.text for card in builtin("everyday").cards)
    assert cards_shown(player.tap("Short deck")) == 9 * 9


def test_a_huge_deck_prints_in_batches_with_the_rules_in_the_first():
    player = imported(Player(), many_cards(300)).visit("/print/calories").choose("packs", "Mine")
    others = sum(card.stack != "Lunch" for card in builtin("everyday").cards)
    assert (cards_shown(player), "Score sheet" in player.text) == (540, True)
    player.tap("^541–")
    assert (cards_shown(player), "Score sheet" in player.text) == (300 + others - 540, False)
    assert cards_shown(player.choose("packs", "Mine")) == len(builtin("everyday").cards)


def test_paper_follows_the_choice_of_kilojoules():
    player = imported(Player()).visit("/settings").choose("kilojoules", True)
    text = Page("".join(leaves(player.visit("/print/calories").choose("packs", "Mine")))).text
    assert ("Crêpes 2,184" in text, "takes off 418" in text) == (True, True)
    assert "calories" not in text


def test_a_games_own_cards_print_only_once_it_is_over():
    player = Player().start("calories", mode="cards")
    game = player.path
    assert player.visit(f"{game}/print/box").path == game
    assert cards_shown(player.finish().tap("Menu").tap("Print this game")) > 0


def test_a_wordy_card_enlarges_its_own_stack_and_no_other():
    options = (Option("Tea", 2), Option("Milk", 90))
    terse = [Card("Drink", str(number), "Thirsty.", "", options) for number in range(9)]
    wordy = [
        Card("Snack", "1", "Peckish.", "", options),
        Card("Snack", "2", "So " * 199, "", options * 3),
    ]
    sheets = card_sheets([*terse, *wordy])
    assert [(sheet.grid, len(sheet.cards)) for sheet in sheets] == [((3, 3), 9), ((2, 2), 2)]


def test_printed_options_are_shuffled_the_same_way_every_time():
    ranked = tuple(Option(f"Dish {number}", number) for number in range(4))
    cards = [Card("Lunch", str(number), "Hungry.", "", ranked) for number in range(45)]
    sheets = card_sheets(cards)
    assert {card.options[0] for sheet in sheets for card, _ in sheet.cards} == set(ranked)
    assert card_sheets(cards) == sheets
