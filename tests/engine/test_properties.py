"""What holds in every game, however it is played. A failure's notes name its seed."""

import contextlib
import json
from dataclasses import replace

import pytest

from tests.engine.random_play import (
    JUNK,
    MOVES,
    RUNNING_THE_TABLE,
    any_command,
    played,
    random_match,
    steps,
)
from tests.engine.tables import CARDS, PACK, assert_can_be_shown
from wellplayed_engine import Command, Position, Refused, Save, apply, decide, legal
from wellplayed_engine.games import GAMES
from wellplayed_engine.log import mask, replay
from wellplayed_engine.referee import refusal
from wellplayed_engine.serialization import to_json

pytestmark = pytest.mark.slow
EACH_GAME = pytest.mark.parametrize("game", list(GAMES))
TABLE_EVENTS = {"paused", "resumed", "undone", "handed_over", "member_joined"}


def with_options(change):
    cards = (replace(card, options=tuple(map(change, card.options))) for card in CARDS)
    return replace(PACK, cards=tuple(cards))


ALL_ALIKE = with_options(lambda option: replace(option, calories=0))
OTHER_FIGURES = with_options(
    lambda option: replace(option, calories=7 - option.calories, source="")
)


def pack_for(seed):
    """Every third game is one that nearly always ends in a tie."""
    return PACK if seed % 3 else ALL_ALIKE


@contextlib.contextmanager
def naming(seed):
    try:
        yield
    except Exception as error:
        error.add_note(f"The seed was {seed}.")
        raise


def at_every_step(game, games, check):
    for seed in range(games):
        match, rng = random_match(game, seed, pack_for(seed))
        with naming(seed):
            for _ in steps(match, rng):
                check(match, rng)
            check(match, rng)


def tried(match, command, pack=None):
    return decide(match.position, command, pack or match.pack, match.chance, match.now)


def every_legal_move(match):
    return [move for seat in (None, *range(len(match.setup.seats))) for move in match.legal(seat)]


@EACH_GAME
def test_every_game_ends_and_its_log_replays_to_the_live_position(game):
    seen = set()
    for seed in range(1000):
        with naming(seed):
            match = played(game, seed, pack_for(seed))
            save = Save(match.setup, str(seed), match.pack.digest, tuple(match.log))
            if seed % 4 == 0:
                save = Save.from_data(json.loads(json.dumps(save.to_data())))
            assert save.position() == match.position
            assert match.position.state.over
            assert getattr(match.log[-1].event, "seats", ()) == match.position.state.winners
        seen |= {entry.event.type for entry in match.log}
    nothing_to_undo = {"undone"} if game in ("six", "workout") else set()
    assert seen == {kind.type for kind in GAMES[game].events} | TABLE_EVENTS - nothing_to_undo


@EACH_GAME
def test_all_that_legal_lists_is_accepted(game):
    def check(match, rng):
        for move in every_legal_move(match):
            assert replay(match.position, tried(match, move)).version > match.position.version

    at_every_step(game, 50, check)


@EACH_GAME
def test_any_other_move_is_refused_with_a_sentence_and_changes_nothing(game):
    def check(match, rng):
        before = (match.position, len(match.log), match.now)
        listed = {(move.type, move.value) for move in every_legal_move(match)}
        for command in (any_command(match, rng) for _ in range(6)):
            if (reason := refusal(match.position, command, match.now)) is None:
                late_roll = command.type == "roll" and match.position.state.phase == "pause"
                unlisted = command.value in GAMES[game].move(command.type).unlisted_values
                assert late_roll or unlisted or (command.type, command.value) in listed
                continue
            with pytest.raises(type(reason)):
                match.play(command)
            assert str(reason).endswith((".", "!"))
            assert len(str(reason).encode()) < 200
        assert (match.position, len(match.log), match.now) == before

    at_every_step(game, 50, check)


@EACH_GAME
def test_a_malformed_command_raises_only_refused_or_writes_a_log_that_reads_back(game):
    kinds = (*MOVES, *RUNNING_THE_TABLE, "tick")

    def check(match, rng):
        for _ in range(6):
            seat, value = (rng.one_of((*JUNK, *[0, 1, None] * 4)) for _ in range(2))
            with contextlib.suppress(Refused):
                for entry in tried(match, Command(rng.one_of(kinds), seat, value)):
                    assert entry.from_data(game, json.loads(json.dumps(entry.to_data()))) == entry

    at_every_step(game, 50, check)


@EACH_GAME
def test_a_game_never_waits_for_nobody(game):
    def check(match, rng):
        if not match.position.state.over and not match.due():
            patient = match.now + 2000
            seats = (None, *match.position.state.people)
            assert any(legal(match.position, seat, patient) for seat in seats)

    at_every_step(game, 100, check)


@EACH_GAME
def test_a_doubled_tick_adds_nothing(game):
    def check(match, rng):
        ticked = replay(match.position, tried(match, Command("tick")))
        assert decide(ticked, Command("tick"), match.pack, match.chance, match.now) == []

    at_every_step(game, 50, check)


@EACH_GAME
def test_computers_can_finish_a_game_from_wherever_the_people_leave_it(game):
    for seed in range(150):
        match, rng = random_match(game, seed, pack_for(seed))
        with naming(seed):
            for _ in steps(match, rng):
                if rng.one_in(60) and not match.position.state.paused:
                    break
            if match.position.state.over:
                continue
            for seat in match.position.state.people:
                match.play(Command("hand_over", seat))
            while match.due():
                match.wait()
            assert match.position.state.over


@EACH_GAME
def test_a_snapshot_reads_back_as_the_same_position(game):
    def check(match, rng):
        if rng.one_in(12):
            assert Position.from_data(json.loads(to_json(match.position))) == match.position

    at_every_step(game, 50, check)


def test_nothing_but_the_reveal_depends_on_a_cards_calories_or_sources():
    def check(match, rng):
        for command in (*every_legal_move(match), Command("tick")):
            logs = (tried(match, command, pack) for pack in (PACK, OTHER_FIGURES))
            for ours, theirs in zip(*logs, strict=True):
                computers_guess = (command.type, ours.event.type) == ("tick", "chose")
                assert ours == theirs or ours.event.type == "revealed" or computers_guess

    at_every_step("calories", 50, check)


@EACH_GAME
def test_a_masked_log_replays_to_the_same_end_and_can_be_shown_after_every_entry(game):
    masked = 0
    for seed in range(0, 240, 3):
        match = played(game, seed, ALL_ALIKE)
        position = Position.before(match.setup)
        with naming(seed):
            for entry in match.log:
                position = apply(position, seen := mask(entry, [0]))
                masked += seen != entry
                assert_can_be_shown(position)
            assert position == match.position
    assert (masked > 0) == (game in ("calories", "six"))
