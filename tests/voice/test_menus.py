"""What can be said, and what it comes to, with a recogniser that never errs."""

import json
import random
from dataclasses import replace

import pytest

from tests.engine.random_play import MOVES
from tests.voice.listening import Speaker, menu_of, vocabulary
from wellplayed_engine import Command, Match, Seat, Setup, calories, years
from wellplayed_engine.calories.contests import METHODS
from wellplayed_engine.calories.state import Contest
from wellplayed_engine.targets import TARGETS
from wellplayed_voice.games.calories.scenes import option_scene
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.menu import Button, Menu
from wellplayed_voice.hearing.outcomes import AppCommand, Query
from wellplayed_voice.hearing.words import WORDS

SEATS = (Seat("Sam"), Seat("Maria"), Seat("Chidi"))
STILL_TIED = Button("Still tied", Command("again"))
"""The one move that goes by its button's words alone."""
FOODS = ("Oatmeal with banana", "Greek yogurt", "Turkey bacon", "Tzatziki")


def pause(seats=SEATS, **settings):
    """Sam holds black 4 and red 4 and 9, and the others hold only red 9."""
    sam = tuple(TARGETS[name] for name in ("black 4", "red 4", "red 9"))
    boards = (sam, *[sam[2:]] * (len(seats) - 1))
    match = Match(Setup("years", seats, years.Settings(boards=boards, **settings)), seed=1)
    match.play(Command("go"))
    return match


def rolling(**settings):
    match = pause(**settings)
    for seat in range(len(SEATS)):
        match.play(Command("target", seat, "black 1"))
    match.play(Command("go"))
    return match


def tie(method=None):
    match = Match(Setup("calories", SEATS), seed=1)
    state = replace(match.position.state, phase="tie", contest=Contest((0, 1, 2)))
    match.position = replace(match.position, state=state)
    if method:
        match.play(Command("settle", value=method))
    return match


def card(**how):
    return Speaker(menu_of(option_scene(["Sam", "Maria"], FOODS), **how))


def games():
    for settings in ({}, {"die": "real"}, {"mode": "cards"}):
        yield Match(Setup("calories", SEATS, calories.Settings(**settings)), seed=3)
    for settings in ({}, {"dice": "auto"}, {"dice": "real"}, {"spot_it": True}, {"workout": 10}):
        yield Match(Setup("years", SEATS, years.Settings(sprint=True, **settings)), seed=3)
    yield Match(Setup("six", SEATS), seed=3)
    yield Match(Setup("workout", SEATS), seed=3)
    yield from (tie(), *map(tie, METHODS))
    paused = rolling()
    paused.play(Command("pause"))
    yield paused


def phrase_for(command, menu):
    game = menu.game
    name = WORDS.wake if command.seat is None else game.names[command.seat]
    claim = "i'll take" if game.is_pick(command) and not menu.expects else ""
    return f"{name} {claim} {game.ways(command)[0]}"


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "push", "name"])
def test_every_legal_command_can_be_said(mode):
    chance, said = random.Random(0), set()
    for match in games():
        while not match.position.state.over:
            match.now += 1000
            moves = [move for seat in (None, 0, 1, 2) for move in match.legal(seat)]
            situation = (match.setup.settings, match.position.state.phase)
            for move in (move for move in moves if (*situation, move) not in said):
                menu = menu_of(match, mode=mode, person_reads=mode == "normal")
                menu = replace(menu, buttons=[STILL_TIED] * (move == STILL_TIED.meaning))
                phrase = phrase_for(move, menu)
                assert all(word in vocabulary() for word in phrase.split())
                assert Speaker(menu).means(phrase) == move
                said.add((*situation, move))
            if moves and chance.random() < 0.7:
                match.play(chance.choice(moves))
            else:
                match.wait()
    assert {move.type for *_, move in said} == {*MOVES, "resume", "back", "easier", "harder"}


def test_the_model_knows_every_word_that_we_list():
    menus = [Menu(vocabulary=vocabulary()), *(menu_of(match) for match in games())]
    entries = {entry for menu in menus for entry in json.loads(Listener(menu).grammar)}
    words = {*" ".join(entries).split(), *WORDS.call_signs} - {"[unk]"}
    assert {word for word in words if word not in vocabulary()} == set()


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("black queen", Command("target", 0, "black 12")),
        ("black twelve", Command("target", 0, "black 12")),
        ("going for black ace", Command("target", 0, "black 1")),
        ("red for", Command("target", 0, "red 4")),
        ("four", Command("target", 0, "red 4")),
        ("um, let's do the queen of spades", Command("target", 0, "black 12")),
        ("seven black", Command("target", 0, "black 7")),
        ("black six, no wait, black seven", Command("target", 0, "black 7")),
        ("you pick", Command("target", 0, "black 1")),
        ("what is black seven", AppCommand("question", Query("explain", "black 7"))),
        ("who's winning", AppCommand("question", Query("lead"))),
        ("maria black four", Command("target", 1, "black 4")),
        ("falcon red nine", Command("target", 2, "red 9")),
        ("black four", "You already have black 4."),
        ("nine", "Did you mean snack on nuts, black nine?"),
        ("undo", "There is nothing to undo."),
        ("pause", Command("pause")),
        ("status", AppCommand("question", Query("status"))),
        ("stop listening", AppCommand("stop_listening")),
        ("computer plays for maria", Command("hand_over", 1)),
        ("yes", None),
        ("black", None),
    ],
)
def test_in_a_pause(text, meaning):
    assert Speaker(menu_of(pause())).means(text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "two",
        "option two",
        "number two",
        "the second one",
        "yogurt",
        "i'll take greek yogurt",
        "b",
        "three no two",
    ],
)
def test_a_choice_goes_by_number_ordinal_or_food(text):
    assert card().means(text) == Command("choose", 0, 2)


def test_another_player_cannot_choose():
    assert card().means("maria option two") == "It is Sam's turn."


def test_while_a_person_reads_a_choice_needs_a_lead_in():
    speaker = card(person_reads=True)
    assert [speaker.means(text) for text in ("two", "option two", "yogurt")] == [None] * 3
    assert speaker.means("i'll take two") == Command("choose", 0, 2)
    assert speaker.listener.hint.startswith("Say “I'll take option one”")


def test_in_the_talk_a_card_that_is_named_does_nothing():
    speaker = Speaker(menu_of(Match(Setup("years", SEATS), seed=1)))
    assert speaker.means("black four") is None
    assert speaker.means("going for black four") == "Targets come after the talk about your cards."
    assert speaker.means("let's play") == Command("go")


def test_a_call_with_no_name_goes_to_whoever_has_a_hit():
    match = rolling()
    assert Speaker(menu_of(match)).means("got it") == "Those dice don't make black 1."
    while not match.position.state.players[1].hit:
        match.now += 1000
        match.play(Command("roll", 1))
    assert Speaker(menu_of(match)).means("got it") == Command("call", 1)


def test_a_call_with_real_dice_needs_a_name():
    speaker = Speaker(menu_of(rolling(dice="real")))
    assert speaker.means("got it") == "Say your name first: “Sam, got it”."
    assert speaker.means("maria snake eyes") == Command("call", 1)


def test_one_person_against_the_computer_never_needs_a_name():
    match = pause((Seat("Sam"), Seat("Robo", computer=True)))
    match.play(Command("target", 0, "red 4"))
    assert Speaker(menu_of(match)).means("red nine") == Command("target", 0, "red 9")


def test_a_phone_obeys_only_its_own_seats():
    speaker = Speaker(menu_of(pause(), seats=[1]))
    assert speaker.means("black two") is None
    assert speaker.means("sam black two") is None
    assert speaker.means("maria black two") == Command("target", 1, "black 2")


def test_in_name_mode_nothing_counts_without_a_name():
    speaker = Speaker(menu_of(pause(), mode="name"))
    assert speaker.means("black two") is None
    assert speaker.means("sam black two") == Command("target", 0, "black 2")
    assert speaker.means("hey coach pause") == Command("pause")
    assert speaker.listener.hint.startswith("Say “Sam, walk every day”")


def test_the_grammar_outlasts_a_roll():
    match = rolling()
    before = Listener(menu_of(match)).grammar
    match.play(Command("roll", 0))
    assert Listener(menu_of(match)).grammar is before
