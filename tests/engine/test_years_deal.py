"""Healthy Years: the deal, and the talk before play."""

from collections import Counter

import pytest

from tests.engine.tables import ANA, BEN, CARDS, CY, DEE, HABITS, LONG, Years, board, types
from wellplayed_engine import Chance
from wellplayed_engine.errors import BadSetup, NotNow
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.targets import TARGETS


def dealt(count=2, seed=1, **options):
    return Years(count, seed=seed, **{"boards": (), **options}).state


def every_card(hands):
    return [card for hand in hands for card in hand.cards + hand.returned]


@pytest.mark.parametrize("habits", [HABITS[1:], HABITS[:13], ()])
def test_h1_a_board_needs_thirteen_positive_and_thirteen_negative_actions(habits):
    with pytest.raises(BadSetup, match="13 black and 13 red"):
        Years(pack=Pack("short", CARDS, habits))


def test_h1_the_ticks_follow_the_cards():
    game = Years().begin()

    def ticks():
        return {target for target in TARGETS.values() if game.players[ANA].holds(target)}

    assert ticks() == set(LONG)
    game.score(ANA)
    game.resume("red 3").score(ANA)
    assert ticks() == set(LONG) - {TARGETS["red 3"]} | {TARGETS["black 4"]}


@pytest.mark.parametrize("count", [1, 13])
def test_h3_takes_two_to_twelve_seats(count):
    with pytest.raises(BadSetup, match="takes 2 to 12 players"):
        Years(count)


@pytest.mark.parametrize(("count", "decks"), [(2, 1), (3, 2), (4, 2), (5, 3), (12, 6)])
def test_h3_thirteen_cards_each_come_from_a_deck_for_every_two_seats(count, decks):
    deals = [dealt(count, seed).hands for seed in range(25)]
    assert {len(every_card([hand])) for hands in deals for hand in hands} == {13}
    assert max(max(Counter(every_card(hands)).values()) for hands in deals) == decks
    assert len({card for hands in deals for card in every_card(hands)}) == 52


def test_h4_a_hand_is_a_black_row_and_a_red_row_from_ace_to_king():
    (hand, _) = dealt().hands
    blacks = [card.number for card in hand.cards if card.suit in ("spades", "clubs")]
    reds = [card.number for card in hand.cards if card.suit in ("hearts", "diamonds")]
    assert [str(card.target) for card in hand.cards] == [
        *(f"black {number}" for number in sorted(blacks)),
        *(f"red {number}" for number in sorted(reds)),
    ]
    assert {card.number for card in every_card(dealt(12).hands)} == set(range(1, 14))


def test_h5_duplicates_within_a_colour_go_back_and_are_not_replaced():
    hands = dealt(12).hands
    assert any(hand.returned for hand in hands)
    for hand in hands:
        kept = [card.target for card in hand.cards]
        assert len(set(kept)) == len(kept) == 13 - len(hand.returned)
        assert {card.target for card in hand.returned} <= set(kept)


def test_h5_a_hand_that_has_already_won_is_dealt_again():
    class Unshuffled(Chance):
        """At first, so that the hands are all the spades, the clubs and the hearts."""

        def shuffled(self, items, purpose, count):
            return super().shuffled(items, purpose, count) if count else list(items)

    assert all(player.to_go for player in dealt(3, Unshuffled(1)).players)


def test_h6_each_person_talks_in_turn_before_anyone_picks_a_target():
    game = Years(4, computers=[ANA, CY])
    assert (game.state.phase, game.state.speaker, game.due()) == ("talk", BEN, None)
    assert "after the talk" in game.refuses(NotNow, "target", BEN, "black 4")
    game.do("next")
    assert game.state.speaker == DEE
    assert types(game.do("next")) == ["talk_ended"]
    game.refuses(NotNow, "next")


def test_h6_the_table_moves_on_when_it_likes():
    game = Years(3)
    game.do("go")
    assert (game.state.phase, game.state.asked) == ("pause", ANA)


def test_my_board_is_dealt_as_the_hand_and_the_others_keep_their_deal():
    state = dealt(3, boards=(None, board("black 7", "red 2")))
    assert [str(target) for target in state.players[BEN].to_go] == ["black 7", "red 2"]
    assert (state.hands[ANA], state.hands[CY]) == dealt(3).hands[::2]


def test_my_board_with_no_ticks_has_every_black_to_gain():
    assert [target.colour for target in dealt(boards=((),)).players[ANA].to_go] == ["black"] * 13


def test_my_board_that_is_perfect_gets_a_shuffled_hand():
    assert dealt(boards=(board(),)).hands == dealt().hands


def test_my_board_needs_a_seat():
    with pytest.raises(BadSetup, match="more boards than players"):
        dealt(boards=(LONG,) * 3)


@pytest.mark.parametrize("count", [2, 12])
def test_even_deal_gives_every_seat_the_same_numbers_to_roll_in_other_habits(count):
    alike = 0
    for seed in range(40):
        state, usual = dealt(count, seed, even=True), dealt(count, seed).hands[0]
        for hand in state.hands:
            assert sorted(each.number for each in hand.to_go) == sorted(
                each.number for each in usual.to_go
            )
            assert len(hand.cards) == len(usual.cards)
        alike += state.hands[0] == state.hands[1]
    assert alike < 10


def test_even_deal_leaves_a_players_own_board_alone():
    assert dealt(even=True, boards=(LONG,)).hands[0] == dealt(boards=(LONG,)).hands[0]
