"""Random players who share rooms, over links that lose, double and delay their requests."""

import random
from collections import Counter

from tests.helpers.soak.whims import Curiosity, place, seeded_secrets, whim
from tests.pwa.player import run
from tests.pwa.rooms.linked import Linked
from tests.server.phones import Api, Clock, Phone
from wellplayed_engine.games import GAMES
from wellplayed_engine.room import Room, read
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.tables.rooms.member import Member
from wellplayed_pwa.tables.session import Session

WHIMS = {
    "tap": 50,
    "play": 8,
    "manage": 8,
    "gather": 8,
    "carry_badly": 6,
    "lose_the_link": 2,
    "reload": 3,
    "wait": 2,
    "fall_silent": 1,
    "settle": 3,
}
_NAMES = ("Ana", "Ben", "Cy")


class Party:
    def __init__(self, seed, database):
        self.chance = random.Random(seed)
        self.curiosity, self.api = Curiosity(self.chance), Api(database, Clock())
        self.phones = {name: Linked(self.api, today="2027-01-15") for name in _NAMES}
        self.code = ""
        self.done, self.screens, self.finished = Counter(), set(), set()

    def run(self, steps):
        try:
            with seeded_secrets(self.chance):
                for _ in range(steps):
                    action, name = whim(self.chance, WHIMS), self.chance.choice(_NAMES)
                    self.done[action] += 1
                    getattr(self, action)(name)
                    for phone in self.phones.values():
                        self._look(phone.sync() if self.chance.random() < 0.7 else phone)
                self.settle("")
        finally:
            self.api.rooms.close()
        return self

    def tap(self, name):
        phone = self.phones[name]
        if not place(phone.path).startswith(("/room", "/play", "/together", "/watch")):
            return self.gather(name)
        for form in phone.page.forms.values():
            for field in form.fields:
                if self.chance.random() < 0.2:
                    form.fields[field] = self.curiosity.text()
        phone.time += 0.5
        here = place(phone.path)
        return phone.press(self.curiosity.pick(phone.page.buttons, lambda b: (here, b.label[:9])))

    def gather(self, name):
        """Go to the others' room, or open one if that will not have this phone."""
        phone = self.phones[name]
        phone.online = True
        if self.code and not _member(phone.visit(f"/room/{self.code}").sync()):
            phone.join(self.code, name)
        if not _member(phone) and (not self.code or self.chance.random() < 0.3):
            title = GAMES[self.chance.choice([*GAMES])].title
            if phone.visit("/together").tap("Host a game").fill("name", name).find(title):
                phone.tap(title)
            self.code = phone.tap("Open the room").sync().code

    def manage(self, name):
        """One of the controls under a seat, which plain chance would seldom reach."""
        phone = self.phones[name]
        for label in ("^Menu", "^The room"):
            if phone.find(label):
                phone.tap(label)
        if seats := [b for b in phone.page.buttons if b.attributes.get("value") in _NAMES]:
            closed = {button.label for button in phone.page.buttons}
            phone.press(self.chance.choice(seats))
            if controls := [b for b in phone.page.buttons if b.label not in closed]:
                phone.press(self.chance.choice(controls))

    def play(self, _):
        """Everybody gets on with the game for a while, or no game would ever end."""
        for name, phone in self.phones.items():
            self.gather(name)
            if phone.find("Start$|Play again") and _member(phone):
                phone.tap("Start$|Play again").sync()
        for _ in range(self.chance.choice((3, 15, 60))):
            for phone in self.phones.values():
                at_table = phone.sync().table and phone.path == f"/play/{phone.table.id}"
                if at_table and (phone.moves() or "data-tick" in phone.page.root):
                    self._look(phone.step(self.chance.choice).sync())
                    self.done["move"] += 1

    def carry_badly(self, name):
        """What a tap sends arrives twice, or its answer is lost."""
        phone = self.phones[name]
        self.tap(name)
        for call in phone.calls:
            phone.fetch(call, call["url"])
        if phone.calls and self.chance.random() < 0.5:
            online, phone.online = phone.online, False
            phone.carry(phone.calls.pop(0))
            phone.online = online

    def lose_the_link(self, name):
        self.phones[name].online = False

    def reload(self, name):
        self.phones[name] = self.phones[name].reloaded()

    def wait(self, name):
        self.phones[name].time += self.chance.choice((1, 30, 600, -3600))
        self.phones[name].request("POST", "/tick")

    def fall_silent(self, name):
        """Each of the others is shown it, in the lobby and at the table alike."""
        self.settle(name)
        silent = _member(self.phones[name])
        others = [phone for other, phone in self.phones.items() if other != name]
        for _ in range(4):
            self.api.clock.now += 10_000
            for phone in others:
                phone.sync()
        for phone in others if silent else ():
            paths = (f"/room/{silent.code}", f"/play/room-{silent.code}")
            if (member := _member(phone)) and phone.path in paths:
                seats = member.room.members.seats_of(silent.number)
                if not all(member.seats[seat].computer for seat in seats):
                    assert " away" in phone.text, f"{name} is not away at {phone.path}"
                    self.done["absence checked"] += 1

    def settle(self, _):
        """On good links each phone holds the server's room, awaits nothing, and has kept a win."""
        phones = [*self.phones.values()]
        for phone in phones * 3:
            phone.online = True
            phone.sync()
        for phone in phones:
            if member := _member(phone):
                events = Phone(self.api, member.code, member.kept.ticket.token).events()
                theirs, _ = read(Room(), events)
                assert member.room == theirs
                assert not member.outbox.awaited, f"{member.outbox.awaited} is still awaited"
                self.done["room checked"] += 1
                if theirs.position and theirs.position.state.over:
                    self._check_kept(phone, theirs, events)

    def _check_kept(self, phone, room, events):
        won = max(each["version"] for each in events if each["type"] == "won")
        if _member(phone).number not in read(Room(), events[:won])[0].members.phones:
            return  # It came after the end.
        saved = SavedGames(phone.store, float)
        saves = [run(saved.whole(game))[0] for game in run(saved.summaries())]
        assert room.setup in [save.setup for save in saves], "a finished game was not kept"
        self.finished.add((self.code, room.started))

    def _look(self, phone):
        assert phone.page.buttons, f"nothing to press at {phone.path}"
        assert "<img src=x>" not in phone.html, f"typed text became markup at {phone.path}"
        self.screens.add(place(phone.path))


def _member(phone):
    follower = phone.app.parts[Session].follower
    seated = isinstance(follower, Member) and follower.ready and not follower.ending
    return follower if seated else None
