"""Our rooms beside boardgame.io's, which it keeps in memory only. The load is in peer.js."""

import json
import os
import statistics
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.bench.rooms.costs import megabytes, processor_ms
from tests.helpers.serving import ROOT, Server, free_port

PEER, INSTALLED = "boardgame.io@0.50.2", ROOT / ".cache" / "peer"
ROUNDS, SECONDS = 2, 10  # A round is as long as the time between heartbeats.


@dataclass
class Contender:
    server: subprocess.Popen
    crowd: subprocess.Popen
    presence: bool = False
    delays: list = field(default_factory=list)
    spent: float = 0

    @property
    def cost(self):
        return self.spent / len(self.delays)

    def play(self):
        before = processor_ms(self.server)
        orders = json.dumps({"seconds": SECONDS, "presence": self.presence})
        print(orders, file=self.crowd.stdin, flush=True)
        self.delays += json.loads(self.crowd.stdout.readline())
        self.spent += processor_ms(self.server) - before


def compare(folder, phones):
    if not (INSTALLED / "node_modules").exists():
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", INSTALLED, PEER]
        subprocess.run(install, check=True)
    with ExitStack() as cleanup:
        theirs = cleanup.enter_context(node("serve", their_port := free_port()))
        theirs.stdout.readline()
        cleanup.callback((ours := Server(folder / "beside")).stop)
        ours.start()
        their_crowd = cleanup.enter_context(node("theirs", their_port, phones // 4))
        our_crowd = cleanup.enter_context(node("ours", ours.port, phones // 4))
        assert their_crowd.stdout.readline() == our_crowd.stdout.readline() == "seated\n"
        contenders = {
            PEER: (peer := Contender(theirs, their_crowd)),
            "one process, SQLite": Contender(ours.process, our_crowd),
            "with presence requests": Contender(ours.process, our_crowd, presence=True),
        }
        for _ in range(ROUNDS):
            for contender in contenders.values():
                contender.play()
        print(f"{phones:,} phones, four to a room, and a move a second in each")
        for name, each in contenders.items():
            print(
                f"  {name:26} {len(each.delays):,} moves "
                f"({len(each.delays) / len(peer.delays):.2f}×), "
                f"{each.cost:.2f} ms of processor each ({each.cost / peer.cost:.2f}×), "
                f"p95 {statistics.quantiles(each.delays, n=20)[-1]:.0f} ms; "
                f"{megabytes(each.server):.0f} MB"
            )


@contextmanager
def node(*arguments):
    with subprocess.Popen(
        ["node", Path(__file__).with_suffix(".js"), *map(str, arguments)],
        cwd=INSTALLED,
        env={**os.environ, "NODE_ENV": "production"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
