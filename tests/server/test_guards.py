"""What the room API refuses, and that it says why in JSON."""

import json
import logging
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.server.phones import Phone, failure
from wellplayed_engine.packs import Card, Option
from wellplayed_engine.room import management
from wellplayed_engine.serialization import to_json
from wellplayed_server.rooms import codes, limits
from wellplayed_server.rooms.rates import network_of


def test_a_token_acts_only_for_its_own_seats_in_its_own_room(api):
    ana, ben = api.table("calories")
    assert failure(ben.post({"type": "roll", "seat": 0})) == (403, "not_your_seat")
    assert failure(ana.post({"type": "roll", "seat": 1})) == (403, "not_your_seat")
    stranger = Phone(api, ana.code, api.create().token)
    for response in (stranger.post({"type": "roll"}), stranger.call("GET", "events")):
        assert failure(response) == (401, "bad_token")


def test_a_taken_name_does_not_get_its_seat(api):
    assert failure(api.create().join(" ANA ")) == (409, "bad_name")


def test_a_watcher_reads_everything_and_changes_nothing(api):
    ana, _ = api.table()
    assert ana.watcher.events() == ana.events()
    assert failure(ana.watcher.post({"type": "go"})) == (401, "no_token")
    assert failure(ana.watcher.call("GET", "legal")) == (401, "no_token")
    assert ana.watcher.call("GET", f"legal?token={ana.token}").status_code == 401


def test_no_token_is_stored_or_logged_and_no_answer_holds_the_seed(api, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    ana, ben = api.table()
    answers = [ana.call("GET", route) for route in ("events", "legal", "pack", "nothing")]
    seed = api.rooms.store.room("code", ana.code).seed
    assert not any(seed in f"{answer.headers}{answer.text}" for answer in answers)
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir()) + caplog.text.encode()
    assert seed.encode() in kept
    assert ana.token.encode() not in kept
    assert ben.token.encode() not in kept


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b"\xff\xfe\x00", 400, "not valid JSON"),
        (b"[]", 400, "JSON object"),
        (b'{"game": "years"}', 400, "lacks 'name'"),
        (b'{"game": "years", "name": "A", "seed": 1}', 400, "no field called 'seed'"),
        (b'{"game": "chess", "name": "A"}', 400, "calories, years"),
        (b'{"game": ["years"], "name": "A"}', 400, "calories, years"),
        (b'{"game": "years", "name": 7}', 400, "name should be text"),
        (b'{"game": "years", "name": " "}', 400, "needs a name"),
        (b'{"game": "years", "name": "%s"}' % (b"x" * 25), 400, "24 characters"),
        (b'{"game": "years", "name": "A\\u0000"}', 400, "NUL"),
        (b'{"game": "years", "name": "\\ud800"}', 400, "surrogate"),
        (b'{"game": "years", "name": "A", "\\udfff": 1}', 400, "surrogate"),
        (b'{"game": "years", "name": "A", "id": "short"}', 400, "16 to 128"),
        (b'{"game": "years", "name": "A", "settings": []}', 400, "should be an object"),
        (b'{"game": "years", "name": "A", "settings": {"beat": 1}}', 400, "250 to 10,000"),
        (b'{"game": "years", "name": "A", "settings": {"beat": NaN}}', 400, "a number"),
        (b'{"game": "years", "name": "A", "settings": {"beat": 1e999}}', 400, "a number"),
        (b'{"game": "years", "name": %s}' % (b"9" * 400), 400, "a number"),
        (b'{"game": "years", "name": %s}' % (b"9" * 100_000), 400, "not valid JSON"),
        (b'{"game": "years", "name": %s}' % (b"[" * 20 + b"]" * 20), 400, "nested"),
        (b"[" * 1_000_000, 400, "not valid JSON"),
        (b'{"game": "years", "name": "A", "pack": "gourmet"}', 400, "everyday and habits"),
        (b'{"game": "years", "name": "A", "pack": {"name": "x"}}', 400, "no cards"),
        (b'{"game": "years", "name": "A", "settings": "%s"}' % (b"x" * 70_000), 413, "settings"),
        (b" " * (limits.BODY_WITH_PACK_BYTES + 1), 413, "8,388,608 bytes"),
        (b"[%s]" % (b"[]," * 2_700_000), 413, "1,000,000 values"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_malformed_room_is_refused_with_its_cause(api, body, status, cause):
    response = api.call("POST", "/rooms", data=body)
    assert failure(response)[0] == status
    assert cause in response.json["message"]
    assert api.rooms.store.count_rooms() == 0


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "/rooms", (405, "wrong_method")),
        ("DELETE", "/rooms/CODE/events", (405, "wrong_method")),
        ("POST", "/nothing", (404, "no_such_route")),
        ("GET", "/rooms/A%00B/events", (404, "no_such_room")),
        ("GET", "/rooms/%ED%A0%80/pack", (404, "no_such_room")),
        ("GET", "/rooms/CODE/events?after=-1", (400, "malformed")),
        ("GET", "/rooms/CODE/events?after=%C2%B2", (400, "malformed")),
        ("GET", f"/rooms/CODE/events?after={'9' * 5000}", (400, "malformed")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_address_is_refused_in_json(api, method, path, expected):
    assert failure(api.call(method, path.replace("CODE", api.create().code))) == expected


def test_a_query_of_raw_bytes_is_refused_in_json(api):
    response = api.create().call("GET", "events", environ_overrides={"QUERY_STRING": "after=\xff"})
    assert failure(response) == (400, "bad_request")


TEXT = st.text(st.characters(exclude_categories=()), max_size=6)
SCALARS = st.none() | st.booleans() | st.integers(-2, 13) | st.integers() | st.floats() | TEXT
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner))
TYPES = [
    *management.FOR_THE_HOST,
    *("add_seat", "remove_seat", "take_over", "configure", "tick", "pause", "resume", "undo"),
    *("hand_over", "take_back", "join", "roll", "choose", "next", "go", "target", "call", "limit"),
]
COMMANDS = st.fixed_dictionaries(
    {"type": st.sampled_from(TYPES)}, optional={"seat": SCALARS, "value": SCALARS}
)


@pytest.mark.slow
@settings(
    max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(key=st.uuids().map(str) | SCALARS, command=COMMANDS | JSON)
def test_no_command_gets_a_server_error(start_api, database, hosts, key, command):
    if not hosts:
        api = start_api(database)
        for game in ("calories", "years"):
            hosts += [api.create(game), api.table(game)[0]]
    for phone in hosts:
        phone.api.clock.now += 1000
        body = json.dumps({"id": key, "command": command})
        response = phone.call("POST", "commands", data=body)
        assert response.status_code == 200 or 400 <= failure(response)[0] < 500


@pytest.fixture
def hosts():
    """Of each game, in the lobby and in play. Kept across one test's examples."""
    return []


def from_address(api, address, code):
    path = f"/rooms/{code}/events"
    return api.call("GET", path, environ_base={"REMOTE_ADDR": address}).status_code


def test_guessing_is_slowed_but_the_class_at_that_address_still_joins_its_room(api):
    ours, theirs = api.create(), api.create()
    assert from_address(api, "10.0.0.1", ours.code) == 200
    guesses = [from_address(api, "10.0.0.1", f"A{n}") for n in range(limits.WRONG_CODES.burst + 1)]
    assert guesses == [404] * limits.WRONG_CODES.burst + [429]
    assert from_address(api, "10.0.0.1", theirs.code) == 429
    assert from_address(api, "10.0.0.1", ours.code) == 200
    assert from_address(api, "10.0.0.2", theirs.code) == 200

    at_the_gym = {"environ_base": {"REMOTE_ADDR": "10.0.0.1"}}
    assert Phone(api, theirs.code, "wrong").call("GET", "legal", **at_the_gym).status_code == 429
    assert theirs.call("GET", "legal", **at_the_gym).status_code == 200
    api.clock.now += 10 * limits.SECOND
    assert from_address(api, "10.0.0.1", "AAAA") == 404


def test_a_whole_class_asking_for_one_expired_room_is_one_wrong_guess(api):
    assert {from_address(api, "10.0.0.1", "BBBB") for _ in range(150)} == {404}


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:10.0.0.1") == "10.0.0.1"


def test_a_flood_of_commands_stops_one_phone_for_a_moment(api):
    ana, ben = api.table()
    for _ in range(limits.COMMANDS.burst):
        ben.do("tick")
    refused = ben.post({"type": "go"}, "again later")
    assert failure(refused) == (429, "too_many_requests")
    ana.do("tick")
    api.clock.now += int(refused.headers["Retry-After"]) * limits.SECOND
    assert ben.post({"type": "go"}, "again later").status_code == 200


def test_an_address_can_make_only_so_many_rooms_joins_and_downloads(
    start_api, tmp_path, monkeypatch
):
    for rate in ("NEW_ROOMS", "JOINS", "DOWNLOADED_KB"):
        monkeypatch.setattr(limits, rate, limits.Rate(1, 0.01))
    api = start_api(tmp_path / "rooms.db")
    host = api.create()
    host.invite("Ben")
    assert host.call("GET", "pack").status_code == 200
    another = api.call("POST", "/rooms", json={"game": "years", "name": "Cy"})
    for response in (another, host.join("Cy"), host.call("GET", "pack")):
        assert failure(response) == (429, "too_many_requests")


def test_rooms_logs_and_phones_have_limits(api, monkeypatch):
    host = api.create()
    last = host.post({"type": "lock"}, "last").json
    monkeypatch.setattr(limits, "PHONES_EVER", 1)
    assert failure(host.join("Ben")) == (409, "room_full")
    monkeypatch.setattr(limits, "EVENTS", last["version"])
    assert failure(host.post({"type": "unlock"})) == (409, "log_full")
    assert host.post({"type": "lock"}, "last").json == last
    monkeypatch.setattr(limits, "ROOMS", 1)
    another = api.call("POST", "/rooms", json={"game": "years", "name": "Cy"})
    assert failure(another) == (429, "server_full")


def test_the_densest_pack_that_fits_in_a_body_is_within_the_limit_on_values():
    card = to_json(Card("Lunch", "1", "", "", (Option("a", 1),) * 6)) + ","
    assert limits.BODY_WITH_PACK_BYTES / len(card) * sum(map(card.count, ",[{")) < limits.VALUES


def test_large_bodies_count_against_an_address_though_they_are_refused(api):
    body = b"," * limits.BODY_WITH_PACK_BYTES
    assert [api.call("POST", "/rooms", data=body).status_code for _ in range(9)][-2:] == [413, 429]


def test_an_address_has_only_so_many_rooms_open(api, monkeypatch):
    def create(address="127.0.0.1", **more):
        body = {"game": "years", "name": "Ana", **more}
        return api.call("POST", "/rooms", json=body, environ_base={"REMOTE_ADDR": address})

    monkeypatch.setattr(limits, "ROOMS_PER_ADDRESS", 1)
    first = create(id="a request sent twice").json
    assert failure(create()) == (429, "too_many_rooms")
    assert create(id="a request sent twice").json == first
    assert create("10.0.0.2").status_code == 201
    api.clock.now += limits.IDLE_ROOM + 1
    api.rooms.maintain()
    assert create().status_code == 201


def test_codes_have_no_vowels_look_alikes_or_rude_skeletons(monkeypatch):
    assert all(re.fullmatch("[^AEIOUYLQ0-9]{4}", codes.new_code()) for _ in range(500))
    letters = iter("FCKR" + "XKKK" + "BCDF")
    monkeypatch.setattr(codes.secrets, "choice", lambda _: next(letters))
    assert codes.new_code() == "BCDF"
