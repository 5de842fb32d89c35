"""Healthy Years as it is shown."""

import functools

from markupsafe import Markup

from wellplayed_engine import Command
from wellplayed_engine.challenge import Mark
from wellplayed_engine.packs import Habit
from wellplayed_engine.packs.model import COLOURS
from wellplayed_engine.years import GameState, dice
from wellplayed_engine.years.cards import TARGETS, Target
from wellplayed_engine.years.state import Player, Score
from wellplayed_pwa import wording
from wellplayed_pwa.screens.table.view import View

_FACING_UP_TO = 4
_ROWS = {colour: [each for each in TARGETS.values() if each.colour == colour] for colour in COLOURS}


class YearsView(View[GameState]):
    rows = _ROWS
    ways = dice.WAYS
    working = staticmethod(dice.working)

    @property
    def template(self) -> str:
        return f"years/{self.state.phase}.html"

    @property
    def scene(self) -> str:
        state = self.state
        return f"{state.phase} {state.calls} {state.speaker} {self.asked}"

    @property
    def step(self) -> str:
        state = self.state
        if not self.mine:
            return ""
        if state.phase == "rolling":
            return "spot" if state.settings.spot_it else state.settings.dice
        if state.phase == "pause":
            if state.scores:
                return "scored"
            return "" if self.asked is None else "target"
        return state.phase

    @property
    def asked(self) -> int | None:
        """The seat on this device that needs a target."""
        if self.state.asked is None:
            return None
        return next((seat for seat in self.state.without_target if seat in self.mine), None)

    @property
    def moments(self) -> list[int]:
        return [self.state.claims_close, *(player.out_until for player in self.state.players)]

    @property
    def scores(self) -> list[Score]:
        """This pause's cards, with the one of whoever is picking a target on top."""
        return sorted(self.state.scores, key=lambda score: score.seat != self.asked)

    @property
    def exercise_left(self) -> int:
        """In milliseconds."""
        return self.state.since + self.state.settings.workout * 1000 - self.now

    @property
    def pads(self) -> list[int]:
        """The seats drawn large: this device's people, or everyone if it only watches."""
        return self.mine or list(range(len(self.names)))

    @property
    def watched(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if seat not in self.pads]

    @property
    def main_pad(self) -> int | None:
        """The pad that a clicker presses: one with a hit to call, or the only one."""
        only = self.mine[0] if len(self.mine) == 1 else None
        return next(filter(self.flagged, self.mine), only)

    @property
    def facing(self) -> bool:
        """Whether the phone lies between the players, so that half the pads turn round."""
        tapping = self.state.settings.dice == "tap" and not self.phone.preferences.big_text
        return tapping and 2 <= len(self.mine) <= _FACING_UP_TO

    def flagged(self, seat: int) -> bool:
        return self.state.players[seat].hit and not self.state.settings.spot_it

    def press(self, seat: int) -> str:
        """The command of a seat's pad. A pad stays live even while the rules would refuse it."""
        if seat not in self.mine:
            return ""
        return "roll" if self.state.settings.dice == "tap" and not self.flagged(seat) else "call"

    def cue(self, seat: int) -> str:
        player, settings = self.state.players[seat], self.state.settings
        if self.now < player.out_until:
            return "No hit. Sit out a moment"
        if self.flagged(seat):
            return "Call it!" if seat in self.mine else "A hit!"
        if seat not in self.mine or (settings.dice == "auto" and not settings.spot_it):
            return "Rolling…"
        return "Tap to roll" if settings.dice == "tap" else "Tap when you hit"

    def slots(self, seat: int) -> Markup:
        """The 26 places in a seat's two rows."""
        player = self.state.players[seat]
        return _slots(player.to_go, player.target)

    def target_of(self, command: Command) -> Target:
        return TARGETS[str(command.value)]

    def habit(self, target: Target) -> Habit:
        return self.table.pack.habit(target.colour, target.number)

    def score(self, seat: int) -> int:
        return self.state.cards_to_win(seat)

    def result(self, seat: int) -> str:
        player = self.state.players[seat]
        progress = f"{self.score(seat)} to go" if self.score(seat) else "Finished"
        return progress + (f" · {wording.counted(player.rolls, 'roll')}" if player.rolls else "")

    def marked(self, mark: Mark) -> str:
        left = f", {mark.to_go} to go" if mark.to_go else ""
        return f"{mark.name}: {wording.counted(mark.score, 'roll')}{left}"


# The rows change only in a pause, but are drawn on every roll.
@functools.lru_cache(maxsize=32)
def _slots(to_go: tuple[Target, ...], aim: Target | None) -> Markup:
    player, slots = Player(to_go), []
    for target in TARGETS.values():
        classes = {target.suit: True, "held": player.holds(target), "aimed": target == aim}
        names = " ".join(name for name, applies in classes.items() if applies)
        slots.append(Markup('<i class="{}">{}</i>').format(names, wording.rank(target.number)))
    return Markup().join(slots)
