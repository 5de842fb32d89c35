"""Caloric Consequences: options and computer players."""

from collections import Counter

import pytest

from tests.engine.tables import ANA, BEN, FOOD, Day, pack_with
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Option

TAGGED = (
    Option("oats", 100),
    Option("toast", 200),
    *(Option(tag, 300, tags=(tag,)) for tag in ("meat", "pork", "fish", "alcohol")),
)
ONE_WITHOUT_PORK = (TAGGED[0], TAGGED[3])


@pytest.mark.parametrize(("scoring", "winner"), [("total", ANA), ("choice", BEN)])
def test_choice_score_ranks_by_calories_above_the_lightest_option(scoring, winner):
    day = Day(scoring=scoring).begin()
    day.turn(6, "middle")
    while not day.state.over:
        day.turn(6 if day.state.active == ANA else 1)
    assert [player.choice_score for player in day.players] == [150, 0]
    assert day.state.winners == (winner,)


def test_choice_score_leaves_out_the_finishing_bonus():
    assert Day(scoring="choice").begin().turns(*[6] * 10).state.phase == "tie"


def test_numbers_hidden_changes_what_is_shown_but_not_the_game():
    plain, hidden = (Day(computers=(0, 1), numbers_hidden=on).play_out() for on in (False, True))
    assert hidden.state.settings.numbers_hidden
    assert hidden.log == plain.log


@pytest.mark.parametrize(
    ("diet", "left"),
    [
        ((), {"meat", "pork", "fish", "alcohol"}),
        (("vegetarian",), {"alcohol"}),
        (("no pork",), {"meat", "fish", "alcohol"}),
        (("no alcohol",), {"meat", "pork", "fish"}),
        (("no pork", "no alcohol"), {"meat", "fish"}),
    ],
)
def test_diet_takes_options_off_the_card(diet, left):
    card = Day(pack=pack_with("Breakfast", TAGGED), diet=diet).begin().land(1).state.card
    assert {offer.text for offer in card.options} == {"oats", "toast", *left}


def test_diet_never_scores_a_choice_against_an_option_that_was_taken_off():
    pack = pack_with("Breakfast", (*FOOD, Option("broth", 20, tags=("meat",))))
    day = Day(pack=pack, diet=("vegetarian",)).begin().land(1)
    day.choose("light")
    assert (len(day.state.figures), day.players[ANA].choice_score) == (3, 0)


def test_diet_sits_out_a_card_with_fewer_than_two_options():
    pack = pack_with("Breakfast", ONE_WITHOUT_PORK, FOOD[::2])
    day = Day(4, pack=pack, diet=("no pork",)).begin().turns(1, 1, 1, 1)
    assert {event.card.id for event in day.events("card_drawn")} == {"own 1"}


@pytest.mark.parametrize("stack", ["Drink", "Lunch extra"])
def test_diet_that_empties_a_stack_is_refused_at_set_up(stack):
    with pytest.raises(BadSetup, match=f"With no pork, no {stack} card is left"):
        Day(pack=pack_with(stack, ONE_WITHOUT_PORK), diet=("no pork",))


def test_diet_may_empty_a_stack_that_the_card_game_never_uses():
    pack = pack_with("Lunch extra", ONE_WITHOUT_PORK)
    assert Day(pack=pack, diet=("no pork",), mode="cards").begin().state.phase == "card"


def test_computer_players_choose_the_lightest_more_often_at_each_level():
    close = pack_with("Breakfast", tuple(Option(str(each), each) for each in (400, 470, 540)))

    def share_of_lightest(level):
        days = (
            Day(computers=(0, 1), level=level, seed=seed, pack=close, mode="cards")
            for seed in range(150)
        )
        shown = (day.wait_until(lambda state: state.phase == "shown") for day in days)
        return Counter(day.state.chosen.text for day in shown)["400"] / 150

    random, weak, fair, strong = map(share_of_lightest, range(4))
    assert random == pytest.approx(1 / 3, abs=0.1)
    assert random < weak < fair < strong
    assert strong > 0.9


def test_computer_players_roll_the_apps_die_beside_a_real_one():
    day = Day(computers=[BEN], die="real")
    assert not day.wait()[0].event.real
    assert day.due() is None
