"""A room's rules: who may do what, and that its log tells every phone the same story."""

import contextlib
import json
import random

import pytest

from wellplayed_engine import Chance, Command, Position, Refused, decide, due, years
from wellplayed_engine import room as rooms
from wellplayed_engine.log import replay
from wellplayed_engine.packs import builtin
from wellplayed_engine.room import Configure, Room, management
from wellplayed_engine.room.events import configured
from wellplayed_engine.serialization import Malformed, to_data, to_json

PACK = builtin("everyday").over(builtin("habits"))


class Table:
    """A room with a phone for each name, the host's first."""

    def __init__(self, game="years", names=("Ana", "Ben", "Cy"), seed="seed", **settings):
        self.room, self.log, self.now, self.seed = Room(), [], 0, seed
        self.record(rooms.open_room(configured(game, settings), names[0], PACK))
        for name in names[1:]:
            self.join(name)

    def record(self, entries):
        for entry in entries:
            self.room = rooms.apply(self.room, entry)
            self.now = entry.at
        self.log += entries
        return [entry.event.type for entry in entries]

    def join(self, name):
        seat, entries = rooms.admit(self.room, name, self.now)
        self.record(entries)
        return seat

    def do(self, phone, command, *fields, **options):
        command = Command(command, *fields) if isinstance(command, str) else command
        self.now = self.room.game_time(self.now - self.room.at)
        entries = rooms.decide(self.room, phone, command, PACK, self.seed, self.now, **options)
        return self.record(entries)

    def play(self, until=lambda state: state.over):
        for turn in range(30_000):
            if until(self.room.position.state):
                return
            self.now += 130
            phone = self.members.phones[turn % len(self.members.phones)]
            if moves := rooms.legal(self.room, phone, self.now):
                if moves[0].type == "tick":
                    self.now = max(self.now, due(self.room.position).at)
                self.do(phone, moves[0])
        raise AssertionError("the game did not end")

    @property
    def members(self):
        return self.room.members

    @property
    def session(self):
        return [(place.seat.name, place.phone) for place in self.members.places]


def refused(action, *arguments, **options):
    with pytest.raises(Refused) as caught:
        action(*arguments, **options)
    return caught.value.code


def started(*arguments, **settings):
    table = Table(*arguments, **settings)
    table.do(0, "start")
    return table


def test_the_lobby_seats_people_computers_and_several_to_a_phone_in_the_hosts_order():
    table = Table(names=("Ana", "robo"))
    table.do(1, "add_seat", None, "Di")
    table.do(0, "add_computer", None, 3)
    table.do(0, "move_seat", 3, 0)
    assert table.session == [("Pixel", None), ("Ana", 0), ("robo", 1), ("Di", 1)]
    table.do(0, "start")
    assert [(seat.computer, seat.level) for seat in table.room.setup.seats[:2]] == [
        (True, 3),
        (False, 2),
    ]


@pytest.mark.parametrize("kind", [*management.FOR_THE_HOST, "undo", "stop", "limit"])
def test_only_the_host_runs_the_room_undoes_or_stops(kind):
    assert refused(started().do, 1, kind, 1, 1) == "not_host"


@pytest.mark.parametrize(
    "command",
    [
        ("move_seat", 0, True),
        ("offer_seat", True),
        ("remove_seat", "1"),
        ("add_computer", None, 1.0),
        ("make_host", None, True),
        ([],),
    ],
)
def test_a_command_that_would_write_an_unreadable_log_is_refused(command):
    assert refused(Table().do, 0, Command(*command)) == "invalid_command"


def test_the_host_changes_the_game_if_the_seats_and_settings_fit():
    table = Table(names=list("ABCDE"))
    assert refused(table.do, 1, Configure("years")) == "not_host"
    assert refused(table.do, 0, Configure("calories")) == "bad_setup"
    assert refused(table.do, 0, Configure("years", years.Settings(beat=1))) == "bad_setup"
    table.do(0, "remove_seat", 4)
    table.do(0, rooms.command_from_data(to_data(Configure("calories"))))
    assert refused(table.join, "F") == "room_full"
    table.do(0, "start")
    assert table.room.position.game == "calories"


def test_nobody_joins_a_locked_room_or_a_game_under_way():
    table = Table()
    table.do(0, "lock")
    assert (
        refused(table.join, "Di") == refused(table.do, 1, "add_seat", None, "Di") == "room_locked"
    )
    table.do(0, "unlock")
    table.do(0, "start")
    assert refused(table.join, "Di") == "already_started"


def test_a_guest_leaves_with_their_last_seat_but_the_host_may_stay_without_one():
    table = Table()
    assert refused(table.do, 1, "remove_seat", 2) == "not_your_seat"
    table.do(0, "make_narrator", None, 1)
    table.do(0, "remove_seat", 1)
    table.do(0, "remove_seat", 0)
    assert (table.session, table.members.phones, table.members.narrator) == ([("Cy", 2)], (0, 2), 0)


def test_the_computer_plays_on_for_a_removed_player_until_a_new_phone_is_offered_the_seat():
    table = started()
    table.do(0, "remove_seat", 1)
    assert table.room.position.state.people == (0, 2)
    assert refused(table.do, 0, "take_back", 1) == "not_now"
    table.do(0, "lock")
    table.do(0, "offer_seat", 1)
    table.do(0, "offer_seat", 2)
    assert (table.join("cy"), table.join("Anybody")) == (2, 1)
    assert table.session == [("Ana", 0), ("Ben", 4), ("Cy", 3)]
    assert (table.members.phones, table.room.position.state.people) == ((0, 3, 4), (0, 1, 2))
    assert refused(table.join, "Ben") == "room_locked"


def test_an_offer_can_be_withdrawn_and_the_seat_given_to_a_phone_in_the_room():
    table = started()
    table.do(0, "offer_seat", 1)
    table.do(0, "keep_seat", 1)
    assert refused(table.join, "Ben") == "already_started"
    table.do(0, "give_seat", 1, 2)
    assert (table.members.seats_of(2), table.members.phones) == ((1, 2), (0, 2))


def test_the_host_can_hand_any_seat_to_the_computer_and_its_phone_can_take_it_back():
    table = started()
    assert refused(table.do, 1, "hand_over", 2) == "not_your_seat"
    table.do(0, "hand_over", 2)
    assert table.room.position.state.people == (0, 1)
    table.do(2, "take_back")
    assert table.room.position.state.people == (0, 1, 2)


def test_the_room_always_has_a_host_and_a_narrator():
    table = Table()
    assert refused(table.do, 2, "take_over") == "host_present"
    table.do(2, "take_over", away=[0])
    assert (table.members.host, table.members.narrator) == (2, 2)
    table.do(2, "leave")
    assert (table.members.host, table.members.narrator) == (0, 0)
    table.do(0, "leave")
    table.do(1, "leave")
    table.join("Di")
    assert (table.members.host, table.members.narrator, table.session) == (3, 3, [("Di", 3)])


def test_a_command_without_a_seat_takes_the_one_on_that_phone_that_can_give_it():
    table = Table("calories", ("Ana", "Ben"))
    table.do(1, "add_seat", None, "Cy")
    table.do(0, "start")
    assert refused(table.do, 1, "roll") == "which_seat"
    table.do(1, "roll", 1)
    table.do(1, "roll")
    assert table.log[-1].event.seat == 2
    assert refused(table.do, 1, "roll") == "not_your_turn"


@pytest.mark.parametrize(("delay", "counts"), [(500, True), (501, False)])
def test_h10_a_roll_within_half_a_second_of_the_call_still_counts(delay, counts):
    table = started(linked=False)
    table.play(until=lambda state: state.scores)
    late = table.room.position.state.may_claim[0]
    assert (rooms.refusal(table.room, late, Command("roll"), table.now + delay) is None) == counts


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("calories", {}),
        ("calories", {"mode": "cards"}),
        ("calories", {"die": "real", "laps": 2}),
        ("years", {}),
        ("years", {"dice": "real"}),
        ("years", {"dice": "auto", "spot_it": True, "sprint": True}),
        ("years", {"spot_it": True, "sprint": True}),
        ("years", {"auto_call": True, "auto_target": True, "workout": 10, "minutes": 2}),
    ],
)
def test_always_playing_the_first_legal_move_ends_the_game(game, settings):
    table = Table(game, ("Ana", "Ben"), **settings)
    table.do(0, "add_computer")
    table.do(0, rooms.legal(table.room, 0, 0)[0])
    table.play()
    assert table.log[-1].event.type == "won"


def test_a_rematch_has_new_dice_and_a_phone_can_carry_it_on_alone():
    table = started(sprint=True)
    assert refused(table.do, 0, "rematch") == "not_now"
    first_deal = table.log[-1].event
    table.play()
    table.do(0, "rematch")
    assert (table.log[-1].at, table.log[-1].event == first_deal) == (0, False)
    table.do(2, "leave")
    table.play(until=lambda state: state.phase == "rolling")
    alone = replay(Position.before(table.room.setup), rooms.current_game(table.room, table.log))
    assert alone == table.room.position
    assert decide(alone, Command("roll", 1), PACK, Chance("new"), alone.at)


def test_a_log_from_a_later_protocol_or_with_a_gap_is_not_misread():
    log = [entry.to_data() for entry in started().log]
    with pytest.raises(Malformed, match="needs a newer version"):
        rooms.read(Room(), [log[0] | {"protocol": rooms.PROTOCOL + 1, "more": 1}])
    with pytest.raises(Malformed, match="event 3 is missing"):
        rooms.read(Room(), log[:2] + log[3:])
    with pytest.raises(Malformed, match="does not fit"):
        rooms.read(Room(), [*log[:2], log[-1] | {"version": 3}])


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_commands_keeps_the_room_whole_and_replayable(seed):
    chance = random.Random(seed)
    table = Table(chance.choice(["calories", "years"]), seed=seed)
    kinds = [*management.FOR_THE_HOST, *management.FOR_ANYONE, "hand_over", "take_back", "undo"]
    for _ in range(400):
        table.now += 300
        with contextlib.suppress(Refused):
            if not table.members.phones or chance.random() < 0.1:
                table.join(chance.choice("ABCDEFG"))
            phone = chance.choice(table.members.phones)
            value = chance.choice([None, 0, 1, phone, "Zed", -1])
            command = Command(chance.choice(kinds), chance.choice([None, 0, 1, 2, 9]), value)
            table.do(
                phone, chance.choice([command, *rooms.legal(table.room, phone, table.now)[:1]])
            )
        members, position = table.members, table.room.position
        assert not members.phones or {members.host, members.narrator} <= set(members.phones)
        assert {place.phone for place in members.places} <= {None, *members.phones}
        seats = position.state.seats if position else members.seats
        for seat, place in zip(seats, members.places, strict=True):
            assert seat.computer or place.phone is not None
    sent = json.loads(to_json([entry.to_data() for entry in table.log]))
    assert rooms.read(Room(), sent[:9] + sent) == (table.room, table.log)
    assert Room.from_data(json.loads(to_json(table.room))) == table.room
