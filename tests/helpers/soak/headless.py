"""A random player without a browser: several tabs on one store, and all that can go wrong."""

import base64
import json
import random
import re
import zlib
from collections import Counter, deque
from contextlib import suppress
from datetime import date, timedelta
from urllib.parse import unquote

from tests.helpers.damage import damage
from tests.helpers.soak import diets
from tests.helpers.soak.whims import ODD_TEXTS, Curiosity, place, seeded_secrets, whim
from tests.helpers.spreadsheets import CARD_PACK
from tests.pwa.importing import offered
from tests.pwa.planning import WALKING, start_plan, work_on
from tests.pwa.player import Player, run
from tests.pwa.talker import Talker
from wellplayed_engine import Position
from wellplayed_engine.log import replay
from wellplayed_pwa.core.web import Upload
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.storage import own_packs, plans
from wellplayed_pwa.storage.games import SavedGames, Summary
from wellplayed_pwa.storage.resilient import ResilientStore
from wellplayed_pwa.storage.store import MemoryStore, StorageFailed
from wellplayed_pwa.tables.local import LocalTable

EVERYDAY = {
    "tap": 60,
    "play": 8,
    "talk": 5,
    "wait": 3,
    "tap_too_late": 3,
    "switch_tab": 3,
    "reload": 2,
    "go_home": 1,
    "follow_a_link": 2,
    "upload": 3,
    "hide": 1,
    "play_a_diet": 1,
    "check_in": 2,
    "keep_a_pack": 1,
    "change_seats": 2,
    "check_the_records": 1,
    "play_alone": 1,
    "delete_everything": 0.3,
}
MISHAPS = (
    {"follow_a_broken_link": 4},
    {"change_storage": 3},
    {"follow_a_broken_link": 1, "change_storage": 1, "damage_storage": 3},
)
"""Kept apart, since only storage that nobody has damaged can be held to what was shown."""
_ASIDES = ("yes", "no", "undo", "pause", "resume", "status", "repeat", "help", "go home")
_MAX_TABS = 3
_RECORDS = ("head/", "plan/", "own-pack/", "setup/", "preferences")


class FlakyStore(MemoryStore):
    """Each read and write fails with a chance of its own."""

    def __init__(self, chance):
        super().__init__()
        self.chance, self.reads_fail, self.writes_fail = chance, 0, 0

    async def get(self, key):
        self._risk(self.reads_fail, "UnknownError")
        return await super().get(key)

    async def scan(self, prefix, after=""):
        self._risk(self.reads_fail, "UnknownError")
        return await super().scan(prefix, after)

    async def write(self, changes, expect=None):
        written = {key for key in changes if key.startswith(_RECORDS) and changes[key] is not None}
        assert written <= set(expect or ()), f"no version was expected of {written}"
        self._risk(self.writes_fail, "QuotaExceededError")
        await super().write(changes, expect)

    def _risk(self, share, name):
        if self.chance.random() < share:
            raise StorageFailed(name)


class Tab(Talker):
    def _carry_out(self, effect):
        """An Undo may expire while it is being said, and then the page has nothing to press."""
        undoing = effect.get("attributes") == {"hx-post": "/storage/undo"}
        if not undoing or self.app.context.notice:
            super()._carry_out(effect)


class Monkey:
    def __init__(self, seed, whims):
        self.chance, self.whims = random.Random(seed), whims
        self.curiosity = Curiosity(self.chance)
        self.store = FlakyStore(self.chance)
        self.tabs = deque(maxlen=_MAX_TABS)
        self.old_pages = deque(maxlen=20)
        self.links, self.challenges = {"/": "/"}, []
        self.files = [b"", b"\xff\xfe\x00", b"PK\x03\x04"]
        self.shown = {}
        """The furthest position of each game that a tab showed as saved."""
        self.spoilt = False
        self.done, self.screens, self.finished = Counter(), set(), set()
        self._open()

    @property
    def tab(self):
        return self.tabs[-1]

    def run(self, steps):
        with seeded_secrets(self.chance):
            for _ in range(steps):
                action = whim(self.chance, self.whims)
                self.done[action] += 1
                getattr(self, action)()
                self._look()
        self._check_the_logs()
        return self

    def tap(self):
        here = place(self.tab.path)
        self._type()
        self.tab.time += 0.5
        self.tab.press(self.curiosity.pick(self.tab.page.buttons, lambda b: (here, b.label[:9])))

    def _type(self):
        for form in self.tab.page.forms.values():
            for name in form.fields:
                if self.chance.random() < (0.8 if name == "cells" else 0.1):
                    form.fields[name] = self.curiosity.text(long=name == "cells")

    def play(self):
        """Get on with the game for a while, or no game would ever end."""
        for _ in range(self.chance.choice((5, 40, 300))):
            self.tab.hear_out()
            if not self._is_playing():
                return
            assert self.tab.moves() or "data-tick" in self.tab.page.root, self.tab.text
            self.tab.step(self.chance.choice)
            self.done["move"] += 1

    def talk(self):
        """What the app suggests, or anything else that it could hear, wherever it leads."""
        if self.tab.device.get("mic") != "on":
            self.tab.request("POST", "/voice/listen")
        for _ in range(self.chance.choice((1, 5, 20))):
            self.tab.hear_out(self.chance.choice(("spoken", "spoken", "silent")))
            listener = self.tab.app.parts[Hearing].listener
            if self.tab.device.get("mic") != "on" or not listener:
                return
            examples = listener.menu.examples
            phrases = (examples, examples, _ASIDES, json.loads(self.tab.grammars[-1]))
            self.tab.utter(self.chance.choice(self.chance.choice(phrases) or _ASIDES))
            self.done["phrase"] += 1
            self._look()

    def wait(self):
        self.tab.time += self.chance.choice((1, 30, 600, -3600))
        self.tab.request("POST", "/tick")

    def tap_too_late(self):
        """A button of a screen that has since been replaced."""
        page = self.chance.choice(self.old_pages or [self.tab.page])
        self.tab.page = page
        self.tab.press(self.chance.choice(page.buttons), scene=page.root["data-scene"])

    def switch_tab(self):
        if len(self.tabs) < _MAX_TABS:
            self._open(last=self.tab.path)
        self.tabs.rotate()

    def reload(self):
        self._check_the_logs()
        self._open(last=self.tabs.pop().path)

    def go_home(self):
        """Back, and back again, must always get there."""
        trail = []
        while ways := [b for b in self.tab.page.buttons if "data-back" in b.attributes]:
            trail.append(self.tab.path)
            assert len(trail) < 10, f"Back goes round in circles: {trail}"
            self.tab.press(ways[0])
        assert self.tab.path == "/", f"there is no way back from {self.tab.path}"

    def follow_a_link(self):
        self._open(opened=self._link())

    def follow_a_broken_link(self):
        parts = self._link().split("/")
        parts[self.chance.randrange(1, len(parts))] = self.chance.choice(
            (*ODD_TEXTS, *self._link().split("/"))
        )
        if self.challenges and self.chance.random() < 0.5:
            parts = ["", "challenge", self._garbled(self.chance.choice(self.challenges))]
        self._open(opened="/".join(parts))

    def upload(self):
        """Choose a file that the app once gave out, perhaps not the right one and not whole."""
        for field in self.tab.page.uploads[:1]:
            content = self.chance.choice(self.files)
            content = content[: self.chance.choice((None, None, len(content) // 2))]
            file = Upload(f"{self.curiosity.text()}.csv", content)
            self.tab.request("POST", field["hx-post"], files={field["name"]: file})

    def hide(self):
        self.tab.report(hidden=True).time += 60
        self.tab.report(hidden=False)

    def check_in(self):
        """Whichever tab made the last change, this one adds its day and loses none."""
        if not self._is_sound():
            return
        if not self.tab.visit("/plan").find("^Check in:"):
            work_on(start_plan(self.tab, f"Planner {self.done.total()}"), WALKING)
        for _ in range(self.chance.randrange(4)):
            if self.tab.find("day before"):
                self.tab.tap("day before")
        button, before = self.chance.choice(self.tab.find("^Check in:")), self._check_ins()
        self.tab.press(button)
        after, undoing = self._check_ins(), button.attributes["aria-pressed"] == "true"
        fewer, more = (after, before) if undoing else (before, after)
        assert (fewer - more, len(more - fewer)) == (set(), 1), "a check-in was lost"

    def keep_a_pack(self):
        """It is kept as given, under the name shown, and no other pack goes."""
        if not self._is_sound():
            return
        before = run(own_packs.labels(self.store))
        if offered(self.tab, name=self.curiosity.text()).find("Keep this pack"):
            after = run(own_packs.labels(self.tab.tap("Keep this pack").store))
            name = unquote(self.tab.path.rpartition("/")[2])
            assert after == {**before, name: after[name]}, "another pack was lost"
            assert run(own_packs.read(self.store, name)).cards == CARD_PACK.cards

    def play_a_diet(self):
        if self._is_sound():
            self.done["diet checked"] += diets.start_with_a_diet(self.tab, self.chance)

    def change_seats(self):
        """Whatever the menu allows leaves a game that opens again, with the same seats."""
        if not (self._is_sound() and self.tab.table and self._is_stored(self.tab.table.id)):
            return
        path = f"/play/{self.tabs.pop().table.id}"
        self._open(last=path)  # Another tab may have moved the game on.
        self.tab.visit(f"{path}/menu")
        if changes := self.tab.find("^(Hand to computer|Take over|Add a latecomer)"):
            self.tab.press(self.chance.choice(changes))
            for team in self.tab.find("smallest$")[:1]:
                self.tab.fill("name", self.curiosity.text()).press(team)
            seats = self.tabs.pop().state.seats
            self._open(last=path)
            assert self.tab.state.seats == seats
            self.done["seats checked"] += 1

    def check_the_records(self):
        """They are what a fresh count of the logs gives, and each game is listed as it stands."""
        if not self._is_sound():
            return
        fresh = MemoryStore()
        kept = self.store.items.items()
        fresh.items = {
            key: text for key, text in kept if not key.startswith(("results/", "record"))
        }
        self._open(last="/records")
        recounted = Player(fresh, last="/records")
        assert self.tab.page.texts(".page") == recounted.page.texts(".page"), (
            "the records are stale"
        )
        saved = SavedGames(fresh, float)
        for game_id, summary in run(saved.summaries()).items():
            assert summary == Summary.of(run(saved.open(game_id)).position, summary.played)

    def play_alone(self):
        """A game for one is the owner's, whoever any set-up holds."""
        if not self._is_sound():
            return
        self._open(last="/")
        self.tab.device["today"] = str(date(2027, 2, 1) + timedelta(self.done.total()))
        if self.tab.request("POST", "/six/today").path == "/name":
            self.tab.fill("name", "Olive").tap("^Start")
        owner = json.loads(self.store.items["preferences"])["owner"] or "Player 1"
        assert [seat.name for seat in self.tab.state.seats] == [owner]

    def delete_everything(self):
        """Nothing that another tab held comes back, whatever is pressed there."""
        if not self._is_sound():
            return
        name = f"Gone {self.done.total()}"
        self._open(last="/new/years")
        other = self.tab.tap("Add a person") if self.tab.find("Add a person") else self.tab
        other.fill("name-0", name).tap("More options")
        self._open(last="/backup/erase")
        self.tab.tap("Yes, delete")
        other.press(self.chance.choice(other.page.buttons))
        assert name not in other.html + str(self.store.items), "what was deleted came back"

    def change_storage(self):
        risks = ((0, 0), (0, 0), (0, 0), (0, 1), (0, 0.3), (0.2, 0.2), (1, 1))
        self.store.reads_fail, self.store.writes_fail = self.chance.choice(risks)

    def damage_storage(self):
        kinds = sorted({key.split("/")[0] for key in self.store.items})
        if not kinds:
            return
        kind = self.chance.choice(kinds)
        key = self.chance.choice([key for key in self.store.items if key.split("/")[0] == kind])
        text = self.store.items.pop(key)
        self.spoilt = True
        if self.chance.random() < 0.9:
            self.store.items[key] = text[: len(text) // 2]
        if self.chance.random() < 0.8:
            with suppress(ValueError):
                self.store.items[key] = json.dumps(damage(json.loads(text), self.chance))
        games = [other.removeprefix("game/") for other in self.store.items if "game/" in other]
        if owner := next((game_id for game_id in games if game_id in key), None):
            self.store.items.pop(f"snapshot/{owner}", None)  # It would hide the damage.
        self._open(last=f"/play/{owner}" if owner else self.tab.path)
        self.play()

    def _link(self):
        challenges = [f"/challenge/{code}" for code in self.challenges[-3:]]
        return self.chance.choice([*self.links.values(), *challenges])

    def _garbled(self, code):
        if self.chance.random() < 0.2:
            return code[: self.chance.randrange(len(code))]
        data = json.loads(zlib.decompress(base64.urlsafe_b64decode(code + "==")))
        packed = zlib.compress(json.dumps(damage(data, self.chance)).encode())
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    def _open(self, **where):
        facts = {"url": "https://gym.example/", "today": "2027-01-15", "utc_offset": 0}
        facts |= {"offline": "ready", "install": "ios", "rooms": True}
        self.tabs.append(Tab(self.store, **where, **facts))
        # No two tabs ever save in the same millisecond.
        self.tab.time += sum(self.done.values()) + self.chance.random()

    def _look(self):
        tab = self.tab
        assert tab.page.buttons, f"nothing to press at {tab.path}"
        assert "<img src=x>" not in tab.html, f"typed text became markup at {tab.path}"
        if not self.spoilt:
            diets.check_card_on_table(tab)
        self.old_pages.append(tab.page)
        self.screens.add(place(tab.path))
        self.links[place(tab.path)] = tab.path
        shared = [button.attributes.get("data-share", "") for button in tab.page.buttons]
        self.challenges += re.findall(r"open=/challenge/(\S+)", " ".join(shared))
        self.files += [each["text"].encode() for each in tab.effects if each["name"] == "download"]
        self.shown = {key: self.shown[key] for key in self.shown if self._is_stored(key)}
        if self._is_kept(table := tab.table) and not tab.app.parts[ResilientStore].trouble:
            seen = self.shown.get(table.id, table.position)
            self.shown[table.id] = max(seen, table.position, key=lambda each: each.version)
            if table.position.state.over:
                self.finished.add(table.id)

    def _is_playing(self):
        table = self.tab.table
        in_view = table and self.tab.path == f"/play/{table.id}"
        drawn = "bar" in self.tab.page.ids
        return in_view and drawn and not (self.tab.state.over or self.tab.state.paused)

    def _is_sound(self):
        failing = self.store.reads_fail or self.store.writes_fail
        return not (self.spoilt or failing or self.tab.app.parts[ResilientStore].trouble)

    def _check_ins(self):
        kept = run(plans.readable(self.store))
        return {(p.id, goal.target, day) for p in kept for goal in p.goals for day in goal.days}

    def _is_stored(self, game_id):
        return f"game/{game_id}" in self.store.items

    def _is_kept(self, table):
        """Today's six may have been deleted in another tab, and begun again under the same id."""
        if not isinstance(table, LocalTable):
            return False
        return table.game.header.seed in self.store.items.get(f"game/{table.id}", "")

    def _check_the_logs(self):
        """Whatever was shown without a warning is in the stored log, unless it was deleted."""
        sound = MemoryStore()
        sound.items = self.store.items
        for game_id, position in self.shown.items():
            if not self.spoilt and self._is_stored(game_id):
                save, _ = run(SavedGames(sound, float).whole(game_id))
                stored = replay(Position.before(save.setup), save.events[: position.version])
                assert stored == position, f"game {game_id} has lost an event"
                self.done["log checked"] += 1
        self.shown.clear()
