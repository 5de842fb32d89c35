"""No move is lost or doubled, whatever the network, the server and the database do."""

import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.helpers.serving import Server
from tests.server.bad_network import FAULTS, PATIENCE, Network, Player
from tests.server.deployed import Gunicorn
from tests.server.phones import even_pack
from wellplayed_server.store import Store

SEED = 1
NAMES = ("Ana", "Ben", "Cy")
ROOMS = [
    {"game": "years", "settings": {"sprint": True}},
    {"game": "calories", "pack": even_pack()},
]
MOVES_BETWEEN_DISASTERS = 60
# With no computer players, only that command from that seat leads to these events.
CAUSES = {
    "rolled": "roll",
    "threw": "roll",
    "moved": "roll",
    "targeted": "target",
    "called": "call",
    "chose": "choose",
    "picked": "pick",
}


def seat_players(ports, number, room):
    networks = [Network(ports, f"{SEED}/{number}/{name}") for name in NAMES]
    request_id = {"id": f"a request to room {number}"}
    _, created = networks[0].post("/rooms", {**room, "name": NAMES[0], **request_id})
    admissions = [created] + [
        network.post(f"/rooms/{created['code']}/seats", {"name": name, **request_id})[1]
        for network, name in zip(networks[1:], NAMES[1:], strict=True)
    ]
    return [Player(n, created["code"], a) for n, a in zip(networks, admissions, strict=True)]


def let_them_play(players, tasks):
    def counts():
        return Counter(player.code for player in players for _ in player.acknowledged)

    def played_enough():
        gained = counts() - before
        return gained.total() >= MOVES_BETWEEN_DISASTERS and len(gained) == len(ROOMS)

    before, give_up = counts(), time.monotonic() + PATIENCE
    while not played_enough():
        assert time.monotonic() < give_up, "play has stalled"
        assert not [task.result() for task in tasks if task.done()], "a phone has stopped"
        time.sleep(0.05)


def check_record(player, log):
    assert player.events == log, "a stream skipped or repeated an event"
    assert [event["name"] for event in log if event["type"] == "seat_added"] == list(NAMES)
    for copies in player.network.answers.values():
        assert len({json.dumps(answer) for answer in copies}) == 1, copies
    logged = [each for each in log if each["type"] in CAUSES and each["seat"] == player.seat]
    acknowledged = [move for move in player.acknowledged if move[0] in CAUSES.values()]
    assert [CAUSES[event["type"]] for event in logged] == [kind for kind, _ in acknowledged]
    previous = 0
    for event, (_, version) in zip(logged, acknowledged, strict=True):
        assert previous < event["version"] <= version
        previous = version


@pytest.mark.slow
def test_every_acknowledged_command_is_in_the_log_exactly_once(database, tmp_path, request):
    on_postgres = "://" in database
    servers = (
        [Gunicorn(tmp_path, database) for _ in range(2)] if on_postgres else [Server(tmp_path)]
    )

    def crash(server):
        server.stop()
        server.start()

    def cut_off_database():
        assert request.getfixturevalue("postgres").drop_connections() >= 2

    disasters = [lambda: crash(servers[0]), lambda: crash(servers[-1])]
    disasters += [cut_off_database] * (3 if on_postgres else 0)
    random.Random(SEED).shuffle(disasters)
    stop_playing, stop_following = threading.Event(), threading.Event()
    with ThreadPoolExecutor(2 * len(ROOMS) * len(NAMES)) as pool, ExitStack() as cleanup:
        for server in servers:
            cleanup.callback(server.stop)
        for starting in [pool.submit(server.start) for server in servers]:
            starting.result()
        cleanup.callback(stop_following.set)
        cleanup.callback(stop_playing.set)
        ports = [server.port for server in servers]
        players = [each for room in enumerate(ROOMS) for each in seat_players(ports, *room)]
        streams = [
            pool.submit(player.follow, stop_following, random.Random(f"{SEED}/{number}"))
            for number, player in enumerate(players)
        ]
        games = [pool.submit(player.play, stop_playing) for player in players]
        for disaster in disasters:
            let_them_play(players, streams + games)
            disaster()
        let_them_play(players, streams + games)

        stop_playing.set()
        for player, game in zip(players, games, strict=True):
            game.result()
            for straggler in player.network.stragglers:
                straggler.join()
        for player in players:
            log, *others = (player.servers_log(port) for port in ports)
            assert all(other == log for other in others)
            player.wait_for(len(log))
            check_record(player, log)
    assert {fault for player in players for fault in player.network.faults} == set(FAULTS)
    with closing(Store(database)) as store:
        assert store.count_rooms() == len(ROOMS)
