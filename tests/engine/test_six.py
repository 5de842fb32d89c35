"""The rules of Six Cards."""

import pytest

from tests.engine.published import amount
from tests.engine.tables import ANA, BEN, CY, PACK, Six, pack_with, types
from wellplayed_engine import packs
from wellplayed_engine.cards import ROUNDS, back
from wellplayed_engine.errors import BadSetup, NotNow
from wellplayed_engine.game import PersonalBest
from wellplayed_engine.packs.model import Card, MakeUp, Option
from wellplayed_engine.simulation import simulate
from wellplayed_engine.six.results import most_missed


def test_s1_everybody_gets_one_card_from_each_of_the_six_stacks():
    game = Six(3)
    for _ in ROUNDS:
        game.card("light", "light", "heavy")
    assert tuple(event.card.stack for event in game.events("card_drawn")) == ROUNDS
    assert game.state.over


def test_s1_cards_seen_lately_come_last():
    dealt = {
        Six(seed=seed, recent=("Breakfast/a", "Breakfast/c")).state.card.id for seed in range(9)
    }
    assert dealt == {"b"}


def test_s2_a_choice_is_secret_and_can_change_until_the_reveal():
    game = Six()
    [chose] = game.take(ANA, "heavy")
    assert (chose.event.masked([BEN]).option, chose.event.masked([ANA])) == (None, chose.event)
    assert "waiting for Ben" in game.refuses(NotNow, "reveal")
    game.take(ANA, "light")
    game.take(BEN, "light")
    game.do("cancel", BEN)
    assert game.due() is None
    game.take(BEN, "middle")
    assert types(game.wait()) == ["revealed"]
    assert (game.state.off(ANA), game.state.off(BEN)) == (0, 150)
    assert "final" in game.refuses(NotNow, "choose", BEN, 1)


def test_s3_the_most_right_wins_and_then_the_fewest_calories_off():
    game = Six(3).card("heavy", "middle", "middle").card("light", "middle", "heavy")
    for _ in range(4):
        game.card("light", "light", "light")
    assert [game.state.off(seat) for seat in (ANA, BEN, CY)] == [600, 300, 750]
    assert (game.state.places, game.state.winners) == ([1, 2, 3], (ANA,))
    assert game.state.personal_best(ANA) == PersonalBest("lightest", 1)
    worst = [(each.round.card.stack, each.wrong) for each in most_missed(game.state)]
    assert worst == [("Breakfast", 3), ("Snack", 2)]


def test_s3_options_that_are_level_are_both_right_and_level_players_share_the_win():
    game = Six(pack=pack_with("Breakfast", (Option("this", 5), Option("that", 5))))
    game.card("this", "that")
    for _ in range(5):
        game.card("light", "light")
    assert (game.state.right(BEN), game.state.winners) == (6, (ANA, BEN))


@pytest.mark.parametrize("diet", [(), ("vegetarian", "no alcohol")])
def test_s4_a_stated_figure_has_one_closest_option_which_may_be_any(diet):
    ranks, deck = set(), packs.builtin("everyday")
    for seed in range(25):
        game = Six(1, computers=[ANA], seed=seed, pack=deck, asks="closest", diet=diet)
        game.play_out()
        for played in game.state.played:
            calories = sorted({figure.calories for figure in back(played.card, deck)})
            nearest, second = sorted(calories, key=lambda c: abs(c - played.aim.calories))[:2]
            assert abs(nearest - played.aim.calories) < abs(second - played.aim.calories)
            assert played.figures[played.best - 1].calories == nearest
            assert calories[played.aim.rank - 1] == nearest
            ranks.add(played.aim.rank)
    assert ranks == {1, 2, 3, 4}


@pytest.mark.parametrize("asks", ["protein", "fibre", "sugar", "salt"])
@pytest.mark.parametrize("diet", [(), ("vegetarian",)])
def test_s4_a_nutrient_is_asked_only_where_the_published_answer_is_clear(asks, diet):
    deck = packs.builtin("everyday")
    for seed in range(4):
        game = Six(1, computers=[ANA], seed=seed, pack=deck, asks=asks, diet=diet, sets=3)
        game.play_out()
        assert len({played.card.key for played in game.state.played}) == 18
        for played in game.state.played:
            options = deck.stacks[played.card.stack][played.card.id].options
            grams = [amount(options[each.row], asks) for each in played.card.options]
            best, second = sorted(grams, reverse=asks in ("protein", "fibre"))[:2]
            assert played.grams == pytest.approx(grams, abs=0.051)
            assert grams[played.best - 1] == best
            assert abs(best - second) > 0.15 * max(best, second)


def test_s4_a_packs_own_columns_answer_and_a_pack_without_them_is_refused():
    pair = (Option("egg", 90, make_up=MakeUp(protein=7)), Option("jam", 9, make_up=MakeUp()))
    own = packs.Pack("own", tuple(Card("Snack", str(n), "Pick.", "", pair) for n in range(6)))
    game = Six(pack=own, asks="protein").card("egg", "jam")
    assert (game.state.right(ANA), game.state.right(BEN), game.state.off(BEN)) == (1, 0, 0)
    with pytest.raises(BadSetup, match="needs 6 cards, and has only 0"):
        Six(pack=own, asks="salt")


@pytest.mark.parametrize("alcohol", [False, True])
def test_s6_alcohol_is_dealt_only_if_the_host_asks(alcohol):
    deck, tags = packs.builtin("everyday"), set()
    for seed in range(3):
        game = Six(
            1, computers=[ANA], seed=seed, pack=deck, stacks=("Drink",), sets=3, alcohol=alcohol
        )
        game.play_out()
        for card in (played.card for played in game.state.played):
            options = deck.stacks["Drink"][card.id].options
            tags |= {tag for each in card.options for tag in options[each.row].tags}
    assert ("alcohol" in tags) == alcohol


def test_s7_prepared_cards_are_dealt_in_order_and_one_that_does_not_suit_is_replaced():
    game = Six(1, computers=[ANA], prepared=("Dinner/b", "Lunch/gone", "Dinner/b", "Drink/a"))
    game.play_out()
    keys = [played.card.key for played in game.state.played]
    assert (keys[0], keys[3], len(set(keys))) == ("Dinner/b", "Drink/a", 6)


@pytest.mark.parametrize(
    "settings",
    [{"stacks": ()}, {"stacks": ("Tea",)}, {"stacks": ("Lunch",) * 2}, {"deal": 1, "sets": 2}],
)
def test_s7_settings_that_make_no_quiz_are_refused(settings):
    with pytest.raises(BadSetup, match=r"kinds of card|one set"):
        Six(**settings)


@pytest.mark.parametrize(
    ("choices", "usual"),
    [(("middle", "heavy", "light"), None), (("heavy", "heavy", "middle"), "heavy")],
)
def test_a_mistake_is_the_usual_one_only_if_several_made_it(choices, usual):
    [missed] = most_missed(Six(3).card(*choices).state)
    options = missed.round.card.options
    assert (missed.favourite and options[missed.favourite - 1].text) == usual


def test_s5_a_room_reveals_as_the_last_choice_arrives():
    game = Six(3, computers=[CY], linked=True)
    game.take(ANA, "light")
    assert types(game.take(BEN, "light")) == ["chose", "revealed"]
    assert game.state.played[0].choices[CY]


@pytest.mark.parametrize(("countdown", "wait"), [(0, 30_000), (60, 51_000)])
def test_s5_somebody_who_missed_a_card_gets_the_whole_time_for_the_next(countdown, wait):
    game, waits = Six(linked=True, countdown=countdown), []
    for _ in range(2):
        assert bool(game.due()) == bool(countdown)
        game.after(9000).take(ANA, "middle")
        waits.append(game.due().at - game.now)
        game.wait()
        game.do("next")
    assert waits == [wait, wait]
    assert (game.state.right(BEN), game.state.off(BEN), game.state.picks(BEN)) == (0, 1200, ())


def test_s5_a_countdown_runs_the_whole_game():
    game = Six(linked=True, countdown=20)
    game.play_out()
    assert game.now == 6 * (20_000 + 15_000)


def test_practice_deals_the_cards_that_it_names_and_sets_no_best():
    game = Six(1, practice=("Lunch extra/b", "Drink/a")).card("light").card("heavy")
    assert [pick.card for pick in game.state.picks(ANA)] == ["Lunch extra/b", "Drink/a"]
    assert (game.state.over, game.state.personal_best(ANA)) == (True, None)
    with pytest.raises(BadSetup, match="not in this pack"):
        Six(practice=("Lunch/gone",), pack=PACK)


def test_knowing_the_cards_wins():
    expert, casual = simulate("six", (3, 1), 60, 0).wins
    assert expert > 5 * casual
