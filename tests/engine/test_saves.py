"""Saves open for ever, and a damaged one is refused by name.

The samples are frozen: if one fails to open, mend the code and not the sample.
"""

import contextlib
import json
from pathlib import Path

import pytest

from tests.engine.tables import assert_can_be_shown
from tests.helpers.damage import damaged
from wellplayed_engine import Position, Save
from wellplayed_engine.games import GAMES
from wellplayed_engine.log import replay
from wellplayed_engine.serialization import Malformed, to_data

FORMATS = Path(__file__).parents[1] / "compatibility/formats"
EACH_GAME = pytest.mark.parametrize("game", list(GAMES))


def sample(game):
    return json.loads((FORMATS / f"save-{game}-1.json").read_text(encoding="utf-8"))


def opened(data):
    return Save.from_data(data).position()


def test_the_frozen_save_of_caloric_consequences_opens():
    state = opened(sample("calories")).state
    assert [player.total for player in state.players] == [206, 206, 710]
    assert state.winners == (1,)


def test_the_frozen_save_of_healthy_years_opens():
    state = opened(sample("years")).state
    assert [len(player.to_go) for player in state.players] == [7, 2, 15]
    assert state.winners == (1,)


def test_the_frozen_save_of_six_cards_opens():
    state = opened(sample("six")).state
    assert [(state.right(seat), state.off(seat)) for seat in state.everyone] == [
        (3, 1650),
        (2, 1340),
        (6, 0),
        (1, 1940),
    ]
    assert state.winners == (2,)


def test_the_frozen_save_of_a_workout_opens():
    state = opened(sample("workout")).state
    assert (state.worked, state.moves_done, state.intervals[2].move.name) == (95_000, 2, "Carry")
    assert state.over


@EACH_GAME
def test_the_frozen_saves_hold_every_kind_of_event_and_are_written_back_unchanged(game):
    saves = [json.loads(file.read_bytes()) for file in FORMATS.glob(f"save-{game}-*.json")]
    held = {event["type"] for data in saves for event in data["events"]}
    assert {kind.type for kind in GAMES[game].events} <= held
    for data in saves:
        assert Save.from_data(data).to_data()["events"] == data["events"]
        assert opened(data).version == len(data["events"])


def test_a_newer_save_is_told_from_a_damaged_one_whatever_its_shape():
    with pytest.raises(Malformed, match="newer version"):
        Save.from_data({"format": 2, "moves": []})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 0}, "format should be 1 or more"),
        ({"format": "1"}, "format should be a whole number"),
        ({"events": None}, "list of events"),
        ({"game": "chess"}, "set-up is not valid"),
        ({"seats": []}, "takes 2 to 12 players"),
        ({"settings": {"beat": 0}}, "beat should be"),
        ({"seed": 7}, "seed should be text"),
    ],
)
def test_a_damaged_heading_is_refused_by_name(change, reason):
    with pytest.raises(Malformed, match=reason):
        opened(sample("years") | change)


@pytest.mark.parametrize(
    ("game", "kind", "change", "reason"),
    [
        ("years", "rolled", {"version": 9999}, "is missing"),
        ("years", "rolled", {"type": "cheated"}, "unknown type, 'cheated'"),
        ("years", "rolled", {"dice": [7, 1]}, "from 1 to 6"),
        ("years", "rolled", {"seat": -1}, "does not fit"),
        ("years", "rolled", {"at": -1}, "does not fit"),
        ("years", "dealt", {"hands": []}, "event 1 does not fit"),
        ("years", "won", {"seats": [3]}, "does not fit"),
        ("years", "scored", {"target": {"colour": "red", "number": 14}}, "from 1 to 13"),
        ("years", "scored", {"target": {"colour": "black", "number": 9}}, "does not fit"),
        ("calories", "turn_began", {"seat": 3}, "does not fit"),
        ("calories", "moved", {"end": 30}, "from 1 to 29"),
        ("calories", "moved", {"end": 0}, "from 1 to 29"),
        ("calories", "won", {"seats": []}, "does not fit"),
        ("calories", "chose", {"option": 0}, "does not fit"),
        ("calories", "revealed", {"figures": []}, "does not fit"),
    ],
)
def test_a_damaged_event_is_refused_by_number(game, kind, change, reason):
    data = sample(game)
    next(event for event in data["events"] if event["type"] == kind).update(change)
    with pytest.raises(Malformed, match=reason):
        opened(data)


@pytest.mark.slow
@EACH_GAME
def test_any_damage_is_refused_or_leaves_a_game_that_can_be_shown(game):
    refused = 0
    for number, data in enumerate(damaged(sample(game), 400)):
        try:
            save = Save.from_data(data)
            position = replay(Position.before(save.setup), save.events[: number + 1])
        except Malformed:
            refused += 1
        else:
            assert_can_be_shown(position)
    assert refused > 200


@EACH_GAME
def test_a_damaged_snapshot_raises_only_malformed(game):
    snapshot = to_data(opened(sample(game)))
    for broken in ([], snapshot | {"game": "chess"}, snapshot | {"earlier": None}):
        with pytest.raises(Malformed):
            Position.from_data(broken)
    for broken in damaged(snapshot | {"earlier": []}, 150):
        with contextlib.suppress(Malformed):
            Position.from_data(broken)
