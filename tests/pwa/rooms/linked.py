"""A player whose requests go to the room API in this process, as static/js/room/ sends them."""

import json

from tests.pwa.player import Player
from tests.server.phones import Phone
from wellplayed_engine.games import GAMES

URL = "https://gym.example/play/"


class Linked(Player):
    """`calls` wait until `sync` carries them, so a test decides how slow the link is."""

    def __init__(self, api, store=None, **options):
        self.api, self.calls, self.following, self.online = api, [], None, True
        self.cookies, self.posted = {}, []
        """The type of every command that has been posted."""
        super().__init__(store, **{"rooms": True, "url": URL, **options})

    @property
    def time(self):
        return self.api.clock.now / 1000

    @time.setter
    def time(self, seconds):
        if hasattr(self, "app"):
            self.api.clock.now = round(seconds * 1000)

    @property
    def code(self):
        return self.following["url"].split("/")[-2]

    def request(self, *arguments, **options):
        super().request(*arguments, **options)
        for effect in self.effects:
            if effect["name"] == "room_call":
                self.calls.append(effect)
                body = json.loads(effect["body"] or "{}")
                self.posted += [body["command"]["type"]] if "command" in body else []
            elif effect["name"] in ("room_follow", "room_unfollow"):
                self.following = dict(effect) if effect["name"] == "room_follow" else None
        return self

    def reloaded(self):
        again = Linked(self.api, self.store, last=self.path, **self.device)
        again.online, again.cookies = self.online, self.cookies
        return again

    def sync(self):
        """Carry every request and reply, and bring the news."""
        while True:
            while self.calls:
                self.carry(self.calls.pop(0))
            following = self.following
            self.poll()
            if not self.calls and self.following in (following, None):
                return self

    def carry(self, call):
        text = self.fetch(call, call["url"]).text if self.online else ""
        if call["tag"]:
            self.request("POST", "/wire/reply", {"tag": call["tag"], "text": text})

    def poll(self, reach="polling"):
        if not (following := self.following):
            return self
        tag, after = following["tag"], following["after"]
        if not self.online:
            return self.request("POST", "/wire/news", _news(tag, "lost"))
        response = self.fetch(following, f"{following['url']}?after={after}")
        if response.status_code != 200:
            return self.request("POST", "/wire/refusal", {"tag": tag, "text": response.text})
        following["after"] = max(after, response.json["version"])
        heartbeat = json.loads(response.headers["Wellplayed-Heartbeat"])
        delivery = {"after": after, "events": response.json["events"], "heartbeat": heartbeat}
        return self.request("POST", "/wire/news", _news(tag, reach, delivery))

    def host(self, title, name="Ana"):
        self.tap("Together").tap("Host a game").fill("name", name).tap(title)
        return self.tap("Open the room").sync()

    def join(self, code, name):
        return self.visit("/together").fill("code", code).fill("name", name).tap("^Join").sync()

    def manage(self, name, control):
        """Press one of the buttons under a seat, on the lobby or the room's page."""
        if self.path.startswith("/play/"):
            self.tap("^Menu").tap("^The room")
        [seat] = [b for b in self.page.buttons if b.attributes.get("value") == name]
        if seat.attributes["aria-expanded"] == "false":
            self.press(seat)
        return self.tap(control).sync()

    def fetch(self, request, url):
        body, path = request.get("body"), url.removeprefix("api/v1")
        return self.api.call(
            "POST" if body else "GET", path, self.cookies, headers=request["headers"], data=body
        )


def _news(tag, reach, *deliveries):
    return {"tag": tag, "reach": reach, "deliveries": json.dumps(deliveries)}


def sync(*players):
    """Everyone's commands go out, and then everyone hears of them."""
    for player in (*players, *players):
        player.sync()


def lobby(api, game="years", names=("Ana", "Ben"), **settings):
    host = Linked(api).host(GAMES[game].title, names[0])
    players = [host, *(Linked(api).join(host.code, name) for name in names[1:])]
    host.tap("More options")
    for field, value in settings.items():
        host.choose(field, value)
    sync(*players)
    return players


def table(api, *arguments, **settings):
    players = lobby(api, *arguments, **settings)
    players[0].tap("Start$")
    sync(*players)
    return players


def play(players, until=lambda state: state.over):
    """Each in turn presses the first button that moves the game on, or else the host waits."""
    for _ in range(1000):
        moved = False
        for player in players:
            if until(player.sync().state):
                return sync(*players)
            assert not player.state.over, "the game ended first"
            if moves := player.moves():
                player.time += 0.15
                moved = player.press(moves[0]).sync()
        due_in = players[0].sync().page.root.get("data-tick")
        if due_in == "0" or (due_in and not moved):
            players[0].wait()
    raise AssertionError(f"the game went nowhere: {players[0].text}")


def a_class(api, size):
    """The host, a guest and the big screen have the app. The rest only call the API."""
    ana = Linked(api).visit("/new/six").tap("A class").fill("name", "Ana")
    ana.tap("Open the room").sync()
    ben, screen = Linked(api).join(ana.code, "Ben"), Linked(api, opened=f"/watch/{ana.code}")
    rest = [Phone(api, ana.code).invite(f"Runner {number}") for number in range(size - 2)]
    sync(ana, ben, screen)
    return ana, ben, screen, rest
