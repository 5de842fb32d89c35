"""Every screen of the app, as HTML, for the checks that each one must pass."""

import random
import re
import secrets
from contextlib import closing
from operator import itemgetter
from unittest import mock

from tests.helpers.spreadsheets import CARD_ROWS, UNCLEAR_MENU, as_text, changed, wordy_rows
from tests.pwa import planning
from tests.pwa.importing import imported
from tests.pwa.player import Player
from tests.pwa.rooms import linked
from tests.pwa.rooms.linked import a_class
from tests.server.phones import Api, Clock
from wellplayed_pwa.core import rendering
from wellplayed_pwa.screens import saved

DEVICE = {
    "offline": "ready",
    "install": "prompt",
    "secure": True,
    "rooms": True,
    "today": "2027-01-15",
    "url": "https://games.example/",
    "voice_model": {"url": "voice/model.zip", "words": "voice/words.bin", "bytes": 28_400_000},
}
_LOOKS = (
    "pad hit",
    "sheet score",
    "moved tiles",
    "sheet exercise",
    "inline big-moment sheet exercise",
    "aims tiles",
    "problem",
)
NAMES = [f"Alexandra Montgomery {letter}ay" for letter in "BCDFHJKLMNRW"]
"""As long as a name may be, and alike until the end."""


class Tourist(Player):
    """Gives every seat one of the `NAMES` before a game starts."""

    def tap(self, label):
        for form in self.page.forms.values() if label == "Start$" else ():
            boxes = [name for name in form.fields if name.startswith("name-")]
            form.fields.update(zip(boxes, NAMES, strict=False))
        return super().tap(label)


def every_screen(folder):
    """By name, which begins with the template's. A game's screens come once for each phase.

    Of those that share a name, the one with the most in it is kept.
    """
    screens, render, chance = {}, rendering.render, random.Random(0)

    def record(screen, shared, shown):
        drawing = render(screen, shared, shown)
        name, html = screen.template, drawing.html
        if screen.live and "view" in screen.values:
            table = screen.values["view"].table
            state = table.position.state
            name += f" {state.phase}, {len(state.seats)} seats"
            name += " in a room" * bool(table.connection)
        name += "".join(f", {look}" for look in _LOOKS if f'class="{look}"' in html)
        name += ", wordiest" * ("wordiest" in shared["context"].device)
        screens[name] = max(screens.get(name, ""), html, key=len)
        return drawing

    with (
        mock.patch.object(rendering, "render", record),
        mock.patch.object(secrets, "token_hex", lambda length=32: chance.randbytes(length).hex()),
    ):
        for visit in (_calories, _tie_breaks, _years, _six, _workout, _troubles, _packs, _plans):
            visit(Tourist(**DEVICE))
        _wordiest(Tourist(**DEVICE, wordiest=True))
        api = Api(folder / "rooms.db", Clock())
        with closing(api.rooms):
            for visit in (_rooms, _full_house, _a_class):
                visit(api)
    return screens


def _wander(player, depth=3, seen=None):
    """Follow every link from here, and come back."""
    seen, start = seen if seen is not None else {"/"}, player.path
    for button in list(player.page.buttons) if depth else ():
        path = button.attributes.get("hx-get")
        if path and path not in seen:
            seen.add(path)
            _wander(player.visit(path), depth - 1, seen)
    return player.visit(start)


def _calories(player):
    player.start("calories", add=["team", "person"], laps=2)
    _wander(player.play_until(lambda: player.state.phase == "active"))
    _wander(player.tap("Pause").tap("Carry on").finish())
    player.tap("See the day").tap("If every day").tap("Back to the results")
    _wander(player.visit(re.search(r"\?open=([^\"]+)", player.tap("Challenge").html)[1]))
    _wander(player.visit("/"))


def _tie_breaks(player):
    player.visit("/new/calories").tap("Remove Robin")
    player.start("calories", add=["person", "person"], mode="cards", die="real", scoring="choice")

    def lightest(buttons):
        state = player.state
        if state.phase == "opening":
            return buttons[state.contest.waiting[0]]
        if state.phase != "card":
            return buttons[-1]
        options = player.table.pack.stacks[state.card.stack][state.card.id].options
        calories = [options[offer.row].calories for offer in state.card.options]
        return buttons[calories.index(min(calories))]

    player.play_until(lambda: player.state.phase == "tie", pick=lightest)
    player.tap("Push-up").tap("is out").tap("straws")


def _years(player):
    player.start("years")
    _wander(player.play_until(lambda: player.find("Change")))
    player.play_until(lambda: player.state.calls > 3)
    player.start("years", add=["person"] * 2, sprint=True).finish()
    player.start("years", add=["person"], spot_it=True).play_until(lambda: player.state.calls > 1)
    player.start("years", dice="auto", workout=30).play_until(lambda: player.state.calls > 3)
    player.start("years", add=["team"] * 7, dice="real", workout=30, minutes=10).finish()


def _six(player):
    player.tap("^Today").tap("Start$").finish(pick=itemgetter(-1)).tap("Answers")
    player.visit("/six/calendar").visit("/six/prepare").choose("asks", "protein")
    player.visit("/new/six").tap("Forget the prepared").visit("/records").visit("/new/six")
    player.tap("Side by side").fill("code", "otter").tap("Start$")
    player.start("six", add=["person"] * 2, asks="closest").finish(pick=itemgetter(-1))


def _workout(player):
    player.visit("/new/workout").choose("minutes", 5).tap("Add a water break to Mix")
    player.visit("/new/workout/edit/1-0").tap("^Side plank").tap("Keep or send")
    player.visit(re.search(r'open=(/class/[\w-]+)"', player.html)[1]).start("workout")
    while not player.state.over:
        player.wait()
    _wander(player.start("workout", add=["team"] * 3), depth=2)
    while not player.state.over:
        player.wait()
    _wander(player, depth=1)
    player.start("workout", add=["team"] * 8)
    while player.state.phase != "rest":
        player.wait()


def _troubles(player):
    player.visit("/code").tap("^Open$").visit("/print/poster").visit("/check")
    player.request("POST", "/check/microphone", {"outcome": "refused"})
    for _ in range(saved.PAGE + 1):
        player.start("years")
    player.visit("/games").tap("all but the latest").visit("/install").visit("/play/gone")
    player.visit("/new/years").tap("More options").fill("name-0", "").tap("Start")


def _packs(player):
    for rows in (changed(CARD_ROWS, F2="lots"), CARD_ROWS):
        player.visit("/packs/import").fill("cells", as_text(rows)).tap("Read these cells")
    _wander(player.tap("Keep this pack").visit("/packs"))
    player.visit("/packs/import").fill("cells", as_text(UNCLEAR_MENU)).tap("Read these cells")
    player.tap("Column D").tap("Change how").tap("Make the cards").fill("name", "Menu")
    player.tap("Keep this pack").tap("Diets").tap("Done")
    player.tap("Edit card").tap("Find a food")
    player.request("POST", player.path, {"food": "latte"}).tap("Latte").tap("1 medium")


def _plans(player):
    planning.start_plan(player, NAMES[0], "Smoking")
    _wander(planning.check_in(planning.work_on(player, planning.WALKING, "Ten minutes. " * 10)))
    path = player.path
    _wander(player.visit(f"{path}/delete").visit("/settings"))
    player.store.items[next(key for key in player.store.items if key.startswith("plan/"))] = "{"
    player.visit(path)


def _wordiest(player):
    _wander(imported(player, wordy_rows(least=1)), depth=1)
    player.start("calories", add=["team"] * 2, mode="cards", packs="Mine")
    _wander(player.play_until(lambda: player.state.phase == "active"), depth=1)
    player.start("years", add=["person"], workout=30, packs="Mine")
    _wander(player.play_until(lambda: player.state.calls > 1), depth=1)


def _full_house(api):
    """Twelve on a big screen, three of whom score at once."""
    for workout in (0, 30):
        players = linked.lobby(api, "years", NAMES[:3], dice="real", workout=workout)
        for _ in NAMES[3:]:
            players[0].tap("Add a computer").sync()
        big_screen = linked.Linked(api, opened=f"/watch/{players[0].code}").sync()
        players[0].tap("Start$")
        linked.play(players, until=lambda state: state.phase == "rolling")
        for player in players:
            player.press(player.moves()[0])
        linked.sync(*players, big_screen)
        assert len(players[0].state.scores) == 3


def _a_class(api):
    host, guest, big_screen, others = a_class(api, 12)
    host.tap("Start$").sync()
    while not host.state.over:
        for phone in others if host.state.phase == "card" else ():
            phone.do("choose", value=2)
        host.sync().step(itemgetter(-1))
        linked.sync(host, guest, big_screen)


def _rooms(api):
    for game, phase in (("workout", "warm-up"), ("calories", "shown"), ("years", "rolling")):
        ana, ben = linked.lobby(api, game, NAMES[:2])
        big_screen = linked.Linked(api, opened=f"/watch/{ana.code}").sync()
        _wander(ana, depth=1).tap("Start$")
        linked.play([ana, ben], until=lambda state, phase=phase: state.phase == phase)
        big_screen.sync()
    _wander(ana).tap("^Menu").tap("End now")
    linked.sync(ana, big_screen)
    ana.manage(NAMES[1], "Remove").tap("^Remove$").sync()
    ben.sync()
