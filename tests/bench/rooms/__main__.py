"""What a move costs and how soon it arrives: beside boardgame.io, by store, and in a large room."""

import asyncio
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import click

from tests.bench.rooms import crowd, peer
from tests.bench.rooms.costs import megabytes, processor_ms
from tests.helpers.serving import Server, free_port
from tests.server.deployed import Gunicorn
from tests.server.phones import Api, Clock
from tests.server.postgres import running_postgres

ROUNDS, ROUND_SECONDS = 4, 5
SHORT_LOG, LONG_LOG, SAMPLE = 100, 20_000, 500
RELAY, SQLITE = "bare gevent relay", "one process, SQLite"
CARDS = 24
PARTS = ("peer", "stores", "class", "log")


@click.command()
@click.option("--flat-out", default=crowd.FLAT_OUT, help="How many rooms roll as fast as they can.")
@click.option("--phones", default=4000, help="How many play beside boardgame.io.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(flat_out, phones, parts):
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, hard_limit), hard_limit))
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or PARTS:
            match part:
                case "peer":
                    peer.compare(Path(folder), phones)
                case "stores":
                    compare_stores(Path(folder), flat_out)
                case "class":
                    asyncio.run(compare_classes(Path(folder)))
                case "log":
                    compare_log_lengths(Path(folder))
            print(f"  ({os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f})", flush=True)


def compare_stores(folder, flat_out):
    with ExitStack() as cleanup:
        relay_port = free_port()
        command = [sys.executable, Path(__file__).with_name("relay.py"), str(relay_port)]
        relay = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        cleanup.callback(relay.kill)
        relay.stdout.readline()
        database = cleanup.enter_context(running_postgres(durable=True)).empty_database()
        single, *pair = Server(folder), Gunicorn(folder, database), Gunicorn(folder, database)
        for server in (single, *pair):
            cleanup.callback(server.stop)
            server.start()
        contenders = {
            RELAY: ([relay_port], [relay]),
            SQLITE: ([single.port], [single.process]),
            "two processes, PostgreSQL": ([s.port for s in pair], [s.process for s in pair]),
        }
        crowds = {
            name: [crowd.Table(number, ports, flat_out) for number in range(crowd.ROOMS)]
            for name, (ports, _) in contenders.items()
        }
        spent = asyncio.run(measure(crowds, contenders))

        print(f"{crowd.ROOMS * crowd.SEATS:,} phones, {flat_out} rooms flat out")
        baseline = percentiles(crowds[SQLITE])[1]
        for name, tables in crowds.items():
            median, p95, p99 = percentiles(tables)
            moves = sum(len(table.sent) for table in tables)
            print(
                f"  {name:26} p95 {p95:5.1f} ms ({p95 / baseline:.1f}×), median {median:.1f}, "
                f"p99 {p99:.1f}; {moves:,} moves, {sum(t.refused for t in tables)} refused, "
                f"{spent[name] / moves:.2f} ms of processor each; "
                f"{sum(map(megabytes, contenders[name][1])):.0f} MB"
            )


async def measure(crowds, contenders):
    """The servers take turns, so that whatever else the machine is doing falls on all alike."""
    for name, tables in crowds.items():
        for table in tables:
            await table.open(with_rules=name != RELAY)
    for name in crowds.keys() - {RELAY}:
        await asyncio.gather(*(table.begin_rolling() for table in crowds[name]))
    spent = Counter()
    for number in range(ROUNDS):
        for name, tables in crowds.items():
            spent[name] -= sum(map(processor_ms, contenders[name][1]))
            await crowd.play(tables, ROUND_SECONDS, random.Random(number))
            spent[name] += sum(map(processor_ms, contenders[name][1]))
    for tables in crowds.values():
        for table in tables:
            table.close()
    return spent


def percentiles(tables):
    cuts = statistics.quantiles([1000 * delay for t in tables for delay in t.delays()], n=100)
    return cuts[49], cuts[94], cuts[98]


async def compare_classes(folder):
    server = Server(folder / "classes").start()
    try:
        chance, classes = random.Random(0), [crowd.Class(server.port, seats) for seats in (4, 40)]
        for each in classes:
            await each.open(with_rules=True)
        for each in classes * CARDS:
            await each.answer_a_card(chance)
        small, large = (1000 * statistics.median(each.delays()) for each in classes)
        print("A class of 40 answers in a second: the reveal reaches the last phone in", end=" ")
        print(f"{large:.1f} ms, {large / small:.1f}× a room of 4's {small:.1f} (medians)")
    finally:
        server.stop()


def compare_log_lengths(folder):
    api = Api(folder / "lengths.db", Clock())

    def roll(host):
        api.clock.now += 250
        start = time.process_time()
        host.do("roll")
        return time.process_time() - start

    hosts = []
    for length in (SHORT_LOG, LONG_LOG):
        host, _ = api.table(settings={"spot_it": True, "auto_target": True})
        for kind in ("go", "tick", "go"):
            api.clock.now += 1000
            host.do(kind)
        for _ in range(length):
            roll(host)
        hosts.append(host)
    costs = [[roll(host) for host in hosts] for _ in range(SAMPLE)]
    short, long = map(statistics.median, zip(*costs, strict=True))
    print(f"A command's processor time after {LONG_LOG:,} events: {long / short:.2f}×", end=" ")
    print(f"that after {SHORT_LOG} ({1000 * long:.2f} ms, {1000 * short:.2f} ms)")
    api.rooms.close()


if __name__ == "__main__":
    main()
