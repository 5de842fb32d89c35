"""A random player of the real app in Chromium, who then checks the stored logs."""

import random
import re
from collections import Counter, defaultdict

from tests.browser import playing
from tests.helpers.soak.whims import PASTES, Curiosity, place, whim
from tests.pwa.player import Player, run
from wellplayed_engine import Match, Position
from wellplayed_engine.log import apply
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.store import MemoryStore

WHIMS = {
    "tap": 62,
    "hurry": 5,
    "type": 8,
    "play": 7,
    "press_a_key": 3,
    "go_back": 7,
    "upload": 2,
    "change_network": 2,
    "turn_round": 1,
    "switch_tab": 1.5,
    "reload": 1.2,
    "kill": 0.3,
}
_KEYS = ("Enter", "Escape", "PageDown", "PageUp", "Tab", "1", "2", "p", "m")
_MAX_TABS = 2

# Chromium's own dialogs would take every tap, and this player cannot reach them to say no.
_DISMISS_DIALOGS = """
  window.print = () => {};
  if (window.BeforeInstallPromptEvent) {
    BeforeInstallPromptEvent.prototype.prompt = async () => ({ outcome: "dismissed" });
  }
  addEventListener("click", (event) => event.target.type === "file" && event.preventDefault());
"""
_BUTTONS = """() => [...document.querySelectorAll("#app button:enabled")]
  .filter((button) => button.checkVisibility())"""
_LABELS = f"() => ({_BUTTONS})().map((button) => button.ariaLabel ?? button.innerText)"
_AIM = f"""(number) => {{
  const button = ({_BUTTONS})()[number];
  button?.scrollIntoView({{ block: "nearest", inline: "nearest", behavior: "instant" }});
  return button?.getBoundingClientRect().toJSON();
}}"""
_MOVE_ON = f"""() => {{
  const button = document.querySelector("[data-awake]") && ({playing.NEXT_BUTTON})();
  button?.click();
  return Boolean(button);
}}"""
_HAS_A_WAY_ON = """() => {
  const app = document.getElementById("app");
  const playing = app.dataset.path.startsWith("/play/") && "awake" in app.dataset;
  return !playing || "tick" in app.dataset || !!app.querySelector("[name=command]:not(#pause)");
}"""
_READY_FOR_BACK = """() =>
  Boolean(history.state?.inside) === Boolean(document.querySelector("[data-back]"))"""
_STORED = """async () => {
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("wellplayed"));
  const items = database.transaction("items").objectStore("items");
  const columns = await Promise.all([done(items.getAllKeys()), done(items.getAll())]);
  database.close();
  return columns;
}"""


def glimpse(html):
    """What tells one moment of a game from another, whatever the time and the settings."""
    return re.search('data-scene="(.*?)"', html)[1], *re.findall(r'data-face="(\d)"', html)


def stored_glimpses(items, game_id):
    """Every screen that the stored log accounts for, drawn again outside the browser."""
    store = MemoryStore()
    store.items = dict(items)
    player = Player(store, last=f"/play/{game_id}")
    game = player.table.game
    save, pack = run(player.app.parts[SavedGames].whole(game_id))
    game.position = Position.before(save.setup)
    if not Match(save.setup, save.seed, pack).log:  # A game with no deal shows before any event.
        yield glimpse(player.request("POST", "/refresh").html)
    for entry in save.events:
        game.position = apply(game.position, entry)
        if f"log/{game_id}/{entry.version:09}" in items:
            yield glimpse(player.request("POST", "/refresh").html)


class Monkey:
    def __init__(self, phone, seed):
        # Chromium itself reports a request that fails, or a room code that nobody has.
        self.phone = phone.allow(r"Failed to load resource.*(/api/v1/|site\.json)")
        phone.scripts.append(_DISMISS_DIALOGS)
        phone.relaunch()
        self.chance = random.Random(seed)
        self.curiosity = Curiosity(self.chance)
        self.online = True
        self.shown = defaultdict(set)
        self.done, self.screens, self.finished = Counter(), set(), set()

    @property
    def page(self):
        return self.phone.page

    def run(self, taps):
        while self.done["taps"] < taps:
            self.do(whim(self.chance, WHIMS))
        return self.check_the_logs()

    def do(self, action):
        self.done[action] += 1
        getattr(self, action)()
        self.look()
        assert self.phone.problems == [], f"after {action} at {self._path()}"

    def tap(self, patiently=True):
        here, labels = place(self._path()), self.page.evaluate(_LABELS)
        assert labels, f"nothing to press at {here}"
        number = self.curiosity.pick(range(len(labels)), lambda each: (here, labels[each][:9]))
        if patiently:
            self.phone.pause_between_taps()
        if box := self.page.evaluate(_AIM, number):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.done["taps"] += 1

    def hurry(self):
        """Taps that wait for no answer."""
        for _ in range(3):
            self.tap(patiently=False)

    def type(self):
        fields = self.page.locator(
            "#app :is(textarea, input:not([type], [readonly]), input[type=text]):visible"
        ).element_handles()
        if fields:
            field = self.chance.choice(fields)
            long = field.evaluate("(field) => (field.focus(), field.select(), field.rows > 1)")
            self.page.keyboard.insert_text(self.curiosity.text(long))
            self.done["texts"] += 1

    def play(self):
        """Get on with the game for a while, or no game would ever end."""
        for _ in range(self.chance.choice((3, 10, 60))):
            if not self.page.evaluate(_MOVE_ON):
                return
            self.done["taps"] += 1
            self.look()

    def press_a_key(self):
        self.page.keyboard.press(self.chance.choice(_KEYS))

    def go_back(self):
        self.page.wait_for_function(_READY_FOR_BACK)
        at_home = self._path() == "/"
        self.page.go_back()
        if not self.page.url.startswith(self.phone.url):
            assert at_home, "Back left the app from one of its inner screens"
            self.phone.open()

    def upload(self):
        for field in self.page.locator("#app input[type=file]").all()[:1]:
            content = self.chance.choice(PASTES).encode()
            field.set_input_files({"name": "Tuesday.tsv", "mimeType": "", "buffer": content})

    def change_network(self):
        self.online = not self.online
        self.phone.context.set_offline(not self.online)

    def turn_round(self):
        size = self.page.viewport_size
        self.page.set_viewport_size({"width": size["height"], "height": size["width"]})

    def switch_tab(self):
        others = [page for page in self.phone.context.pages if page is not self.page]
        if len(others) + 1 >= _MAX_TABS and self.chance.random() < 0.5:
            self.page.close()
        self.phone.page = self.chance.choice(others) if others else self.phone.new_tab()
        self.page.bring_to_front()

    def reload(self):
        """Straight after a tap, which may or may not have been answered."""
        self.tap()
        self.phone.reload()
        self.check_the_logs()

    def kill(self):
        self.phone.kill().open()
        self.online = True
        self.check_the_logs()

    def check_the_logs(self):
        items = dict(zip(*self.page.evaluate(_STORED), strict=True))
        for game_id, shown in self.shown.items():
            if f"game/{game_id}" in items:  # It may have been deleted, or be a room's.
                stored = list(stored_glimpses(items, game_id))
                unexplained = shown.difference(stored)
                assert not unexplained, f"an event is lost: {unexplained} is not in {stored}"
                self.done["screens found in a log"] += len(shown)
        self.shown.clear()
        return self

    def _path(self):
        return self.page.evaluate("() => document.getElementById('app').dataset.path")

    def look(self):
        self.phone.settle()
        html = self.page.evaluate("() => document.getElementById('app').outerHTML")
        path = re.search('data-path="(.*?)"', html)[1]
        self.screens.add(place(path))
        assert self.page.locator("#app img[src=x]").count() == 0, "typed text became markup"
        assert path == "/" or "data-back" in html, f"there is no way back from {path}"
        if path.startswith("/play/room-"):
            if self.online:  # The next step may be on its way from the server.
                self.page.wait_for_function(_HAS_A_WAY_ON, polling=100)
        else:
            assert self.page.evaluate(_HAS_A_WAY_ON), f"stuck: {self.phone.text()}"
        if (game := re.fullmatch(r"/play/(\w+)", path)) and 'id="bar"' in html:
            self.shown[game[1]].add(glimpse(html))
            self.finished |= {game[1]} if glimpse(html)[0].endswith(" over") else set()
        return self
