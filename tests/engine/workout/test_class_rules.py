"""The clock of a class, the volleys that its work earns, and what the instructor may do."""

import pytest

from wellplayed_engine import Command, Match, Seat, Setup
from wellplayed_engine.dice import hits
from wellplayed_engine.errors import InvalidCommand, NotNow
from wellplayed_engine.simulation import simulate
from wellplayed_engine.workout import Settings
from wellplayed_engine.workout.state import VOLLEY, by_the_clock

FIRST_ROUND, FIRST_REST, SECOND_ROUND, END = 60_000, 100_000, 120_000, 300_000


def five_minutes(teams=2, seed=1, **settings):
    seats = tuple(Seat(f"Team {number}") for number in range(teams))
    return Match(Setup("workout", seats, Settings(minutes=5, **settings)), seed)


def at(match, now, command="tick", value=None):
    match.now = now
    match.play(Command(command, value=value))
    return match.position.state


def test_w3_late_ticks_never_make_a_class_late():
    match = five_minutes()
    for _ in range(9):
        state = at(match, match.position.state.ends + 700)
    assert (state.since, state.ends, state.over) == (END - 30_000, END, False)


@pytest.mark.parametrize("now", [FIRST_REST + 5000, SECOND_ROUND, END + 3_600_000])
def test_w3_a_class_that_nobody_watched_is_just_where_one_that_was_watched_is(now):
    watched = five_minutes()
    while (coming := watched.due()) and coming.at <= now:
        watched.wait()
    assert at(five_minutes(), now) == watched.position.state
    assert by_the_clock(five_minutes().position.state, now).ends == watched.position.state.ends


def test_w4_each_finished_round_gives_every_seat_one_volley_in_its_rest():
    match = five_minutes(teams=3)
    assert at(match, FIRST_REST - 1).volleys == ()
    assert [volley.seat for volley in at(match, FIRST_REST).just_rolled] == [0, 1, 2]
    state = at(match, END)
    assert (len(state.volleys), state.moves_done, state.worked) == (9, 3, 120_000)


def test_w4_a_volley_ends_at_its_hit_which_moves_the_card():
    state = at(five_minutes(teams=12), END)
    assert {volley.hit for volley in state.volleys} == {True, False}
    for volley in state.volleys:
        assert not any(hits(dice, volley.target.number) for dice in volley.rolls[:-1])
        assert volley.hit or len(volley.rolls) == VOLLEY
    for seat, player in enumerate(state.players):
        moved = {volley.target for volley in state.hits(seat)}
        assert (len(moved), len({*moved, *player.to_go})) == (player.moved, 26)


def test_w5_every_seat_aims_at_the_same_numbers_easiest_first():
    hands = [player.to_go for player in five_minutes(teams=4).position.state.players]
    assert len(set(hands)) == 4
    numbers = {tuple(target.number for target in hand[:13]) for hand in hands}
    assert numbers == {(1, 2, 3, 4, 5, 7, 6, 8, 9, 10, 11, 12, 13)}


def test_w6_a_round_that_is_skipped_earns_nothing_but_its_time_counts():
    state = at(five_minutes(), FIRST_ROUND + 10_000, "skip")
    assert (state.phase, state.worked, state.moves_done) == ("rest", 10_000, 0)
    assert state.real_time_until == END - 30_000
    assert not any(player.earned for player in state.players)


def test_w6_added_time_lengthens_the_class_is_shared_by_both_sides_and_may_be_skipped():
    match = five_minutes()
    state = at(match, FIRST_ROUND, "extend")
    assert (state.halfway, state.real_time_until) == (FIRST_ROUND + 27_500, END + 15_000)
    assert at(match, FIRST_REST + 1000, "skip").moves_done == 1


def test_w6_an_extra_volley_is_rolled_in_the_next_rest():
    match = five_minutes()
    assert at(match, FIRST_ROUND, "reward", 1).volleys == ()
    assert [volley.seat for volley in at(match, FIRST_REST).just_rolled] == [0, 1, 1]
    with pytest.raises(InvalidCommand, match="number of a player"):
        at(match, FIRST_REST, "reward", 2)


def test_w6_any_number_of_seconds_can_be_added_up_to_five_minutes():
    match = five_minutes()
    assert at(match, FIRST_ROUND, "extend", 37).ends == FIRST_REST + 37_000
    for value in (0, 301, "30"):
        with pytest.raises(InvalidCommand, match="from 1 to 300 seconds"):
            at(match, FIRST_ROUND, "extend", value)


@pytest.mark.parametrize("now", [FIRST_REST + 5000, SECOND_ROUND + 5000])
def test_w6_going_back_does_the_last_round_again_in_full(now):
    match = five_minutes()
    state = at(match, now, "back")
    assert (state.phase, state.round, state.ends) == ("work", 1, now + 40_000)
    assert [volley.seat for volley in at(match, now + 40_000).just_rolled] == [0, 1]
    assert match.position.state.moves_done == 2


def test_w6_going_back_from_the_first_move_starts_it_again():
    state = at(five_minutes(), 9000, "back")
    assert (state.current, state.ends) == (0, 39_000)


@pytest.mark.parametrize(("place", "easiest"), [("floor", "seated"), ("treadmill", "gentle")])
def test_w9_easier_and_harder_step_through_the_versions_even_in_a_pause(place, easiest):
    match = five_minutes(place=place)
    at(match, 0, "pause")
    assert at(match, 0, "harder").version == "hard"
    with pytest.raises(NotNow, match="hardest"):
        at(match, 0, "harder")
    assert at(match, 0, "easier", "gentle").version == "gentle"
    if easiest != "gentle":
        assert at(match, 0, "easier").version == easiest
    with pytest.raises(NotNow, match="easiest"):
        at(match, 0, "easier")


def test_w6_a_class_can_be_ended_from_a_pause_and_dice_that_wait_are_rolled_first():
    match = five_minutes()
    at(match, FIRST_ROUND, "reward", 1)
    at(match, FIRST_ROUND + 7000, "pause")
    state = at(match, FIRST_REST, "stop")
    assert (state.over, state.paused, state.worked) == (True, False, 7000)
    assert [volley.seat for volley in state.volleys] == [1]


def test_w7_nobody_wins_a_class_in_which_no_card_moved():
    state = at(five_minutes(teams=4), 0, "stop")
    assert (state.over, state.winners) == (True, ())


@pytest.mark.parametrize(
    ("teams", "dice", "rolled"), [(1, "auto", 0), (1, "on", 3), (2, "auto", 6), (2, "off", 0)]
)
def test_w4_alone_the_dice_are_off_unless_asked_for(teams, dice, rolled):
    assert len(at(five_minutes(teams, dice=dice), END).volleys) == rolled


def test_w7_the_most_cards_win_and_then_the_quickest_hits():
    split = 0
    for seed in range(20):
        state = at(five_minutes(seed=seed), END)
        cards = [player.moved for player in state.players]
        rolls = [sum(len(volley.rolls) for volley in state.hits(seat)) for seat in (0, 1)]
        if cards[0] != cards[1]:
            assert state.winners == (cards.index(max(cards)),)
        elif rolls[0] != rolls[1]:
            split += 1
            assert state.winners == (rolls.index(min(rolls)),)
    assert split


def test_twenty_minutes_have_a_hit_in_most_rests_and_are_usually_open_in_the_last_third():
    means = simulate("workout", [0] * 4, 60, 0).means
    assert means["% of rests with a hit"] > 90
    assert means["% still open in the last third"] > 60
