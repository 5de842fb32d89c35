"""How soon a command reaches every phone, beside a bare relay; and its cost in a long log."""

import asyncio
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from tests.bench.rooms import crowd
from tests.server.deployed import Gunicorn
from tests.server.phones import Api, Clock
from tests.server.postgres import running_postgres
from tests.serving import Server, free_port

ROUNDS, ROUND_SECONDS = 4, 5
SHORT_LOG, LONG_LOG, SAMPLE = 100, 20_000, 500
BASELINE = "bare gevent relay"


@click.command()
@click.option("--flat-out", default=crowd.FLAT_OUT, help="How many rooms roll as fast as they can.")
def main(flat_out):
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, hard_limit), hard_limit))
    with tempfile.TemporaryDirectory() as folder:
        compare_servers(Path(folder), flat_out)
        compare_log_lengths(Path(folder))


def compare_servers(folder, flat_out):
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
            BASELINE: ([relay_port], [relay]),
            "one process, SQLite": ([single.port], [single.process]),
            "two processes, PostgreSQL": ([s.port for s in pair], [s.process for s in pair]),
        }
        crowds = {
            name: [crowd.Table(number, ports, flat_out) for number in range(crowd.ROOMS)]
            for name, (ports, _) in contenders.items()
        }
        asyncio.run(measure(crowds))

        print(
            f"{crowd.ROOMS * crowd.SEATS:,} phones in {crowd.ROOMS} rooms: command to every phone"
        )
        machine = f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
        print(f"  ({flat_out} rooms flat out; {machine})")
        baseline = percentiles(crowds[BASELINE])[1]
        for name, tables in crowds.items():
            median, p95, p99 = percentiles(tables)
            rate = sum(len(table.sent) for table in tables) / (ROUNDS * ROUND_SECONDS)
            print(
                f"  {name:26} p95 {p95:5.1f} ms ({p95 / baseline:.1f}×), median {median:.1f}, "
                f"p99 {p99:.1f}; {rate:.0f} a second, {sum(t.refused for t in tables)} refused; "
                f"{sum(map(megabytes, contenders[name][1])):.0f} MB"
            )


async def measure(crowds):
    """The servers take turns, so that whatever else the machine is doing falls on all alike."""
    for name, tables in crowds.items():
        for table in tables:
            await table.open(with_rules=name != BASELINE)
    await asyncio.sleep(1)
    for name in crowds.keys() - {BASELINE}:
        for table in crowds[name]:
            await table.begin_rolling()
    for number in range(ROUNDS):
        for tables in crowds.values():
            await crowd.play(tables, ROUND_SECONDS, random.Random(number))
    for tables in crowds.values():
        for table in tables:
            table.close()


def percentiles(tables):
    cuts = statistics.quantiles([1000 * delay for t in tables for delay in t.delays()], n=100)
    return cuts[49], cuts[94], cuts[98]


def megabytes(process):
    """Resident memory at the end of the run, with that of the process's workers."""
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True).splitlines()
    sizes = ([*map(int, row.split())] for row in rows)
    return sum(kilobytes for *family, kilobytes in sizes if process.pid in family) / 1024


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
