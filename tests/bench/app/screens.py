"""Every screen of the tour and every request that leads to one, with usual and tenfold data.

The tour runs first without a browser. Each distinct request is then made again in Chromium, from
the same stored state and the same screen. Rooms and uploads have benchmarks of their own.

DevTools cannot slow a worker, so a cheap phone's time is taken to be four times the processor
time of the page's thread and Python's. Needs Linux.
"""

from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from tests.bench.app import storage
from tests.helpers.soak.whims import place
from tests.pwa import planning, tour
from tests.pwa.player import Player
from wellplayed_pwa.app import ROUTES

USUAL = {"games": 30, "own_packs": 2, "plans": 2}
SLOWER, PATIENCE_MS, LISTED = 4, 100, 12
_KEYS = """() => new Promise((resolve) => {
  indexedDB.open("wellplayed").onsuccess = ({ target: { result } }) => {
    const listing = result.transaction("items").objectStore("items").getAllKeys();
    listing.onsuccess = () => resolve(listing.result, result.close());
  };
})"""
# A new value of `erased` has the app forget all that it holds in memory.
_GO_TO = """async ([changes, last]) => {
  const { store } = await import(`./${document.documentElement.dataset.build}/js/worker/store.js`);
  await store.write(JSON.stringify([{ ...changes, erased: String(Math.random()) }, {}]));
  await htmx.ajax("POST", "/storage/retry", {});
  for (const path of ["/", last]) await htmx.ajax("GET", "/launch", { values: { last: path } });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
_ASK = """async ([method, path, values]) => {
  await htmx.ajax(method, path, { values });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
# Or a game would move on by itself in the middle of a measurement.
_NO_TICKS = """addEventListener("htmx:config:request", (event) => {
  if (event.detail.ctx.request.action === "/tick") event.preventDefault();
}, true)"""


@dataclass
class Step:
    items: dict
    shown: str
    request: tuple


def steps_of_the_tour(folder):
    steps, request = {}, Player.request

    def note(player, method, path, form=None, files=None, scene=None):
        step = Step(
            dict(player.store.items), player.page.root.get("data-path"), (method, path, form)
        )
        request(player, method, path, form, files, scene)
        wanted = isinstance(player, tour.Tourist) and step.shown and not files and path != "/tick"
        if wanted and (found := ROUTES.find(method, path)):
            name = f"{method} {found[0].pattern.pattern.replace('([^/]+)', '*')}"
            if player.path.startswith("/play/") and player.table:
                name += f" in {player.table.position.game}{', over' * player.state.over}"
            elif method == "POST" and player.path != step.shown:
                name += f" to {place(player.path)}"
            steps.setdefault(name, step)
        return player

    with mock.patch.object(Player, "request", note):
        tour.every_screen(folder)
    return steps


def processor_ms(phone):
    pages = [each["id"] for each in phone.processes() if each["type"] == "renderer"]
    nanoseconds = 0
    for pid in pages:
        for thread in Path(f"/proc/{pid}/task").iterdir():
            if thread.name == str(pid) or (thread / "comm").read_text().startswith("Dedicated"):
                nanoseconds += int((thread / "schedstat").read_text().split()[0])
    return nanoseconds / 1e6


def timed(phone, steps, folder, scale):
    """By step: milliseconds on a cheap phone."""
    planner = Player(today="2027-01-15")
    for number in range(USUAL["plans"] * scale):
        planning.work_on(planning.start_plan(planner, f"Planner {number}"), planning.WALKING)
    plans = [planning.plan_of(planner, f"Planner {n}") for n in range(USUAL["plans"] * scale)]
    sizes = {name: USUAL[name] * scale for name in ("games", "own_packs")}
    page = phone.open("/").page
    page.evaluate(storage.ASK, ["POST", "/backup/erase"])
    storage.restore(phone, storage.backup_file(folder / "backup", plans=plans, **sizes))
    page.evaluate(storage.ASK, ["GET", "/records"])
    page.evaluate(_NO_TICKS)
    kept, times = set(page.evaluate(_KEYS)), {}
    for name, step in steps.items():
        here = set(page.evaluate(_KEYS))
        same = {key for key in here if key.startswith(("log/", "pack/"))}
        changes = dict.fromkeys(here - kept - step.items.keys())
        changes |= {key: text for key, text in step.items.items() if key not in same}
        page.evaluate(_GO_TO, [changes, step.shown])
        method, path, form = step.request
        before = processor_ms(phone)
        page.evaluate(_ASK, [method, path, form or {}])
        times[name] = SLOWER * (processor_ms(phone) - before)
    page.evaluate(storage.ASK, ["POST", "/backup/erase"])
    return times


def run(phone, folder):
    phone.allow("api/v1/health")  # The server is stopped.
    steps = steps_of_the_tour(folder)
    usual, tenfold = (timed(phone, steps, folder, scale) for scale in (1, 10))
    print(f"The slowest of {len(steps)} requests on a cheap phone, with usual and tenfold data:")
    for name in sorted(steps, key=lambda name: -max(usual[name], tenfold[name]))[:LISTED]:
        print(f"  {name:<58}{usual[name]:>7,.0f} {tenfold[name]:>7,.0f} ms")
    for label, times in (("usual", usual), ("tenfold", tenfold)):
        ordered = sorted(times.values())
        slow = sum(ms > PATIENCE_MS for ms in ordered)
        print(
            f"  {label}: median {ordered[len(ordered) // 2]:.0f} ms; {slow} over {PATIENCE_MS} ms"
        )
