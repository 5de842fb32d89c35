"""Healthy Years as it is shown."""

from wellplayed_engine import Command, dice
from wellplayed_engine.challenge import ChallengeScore
from wellplayed_engine.game import Event
from wellplayed_engine.prose import counted
from wellplayed_engine.targets import TARGETS
from wellplayed_engine.years import GameState
from wellplayed_engine.years.events import Scored
from wellplayed_pwa.core import Screen
from wellplayed_pwa.core.characters import Remark, remark_on_turn
from wellplayed_pwa.games.years.mats import LastRoll, Mat, Tableau
from wellplayed_pwa.screens.table.view import View
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table

_FACING_UP_TO = 4
_DECISIONS = {
    "targeted": "{name}'s target",
    "called": "{name}'s call",
    "called_wrongly": "{name}'s wrong call",
    "retracted": "taking back {name}'s card",
    "stopped": "the early end",
}


class YearsView(View[GameState]):
    big_screen_template = "games/years/big_screen.html"
    seat_label = review_label = "Board"
    targets, decisions = TARGETS, _DECISIONS
    ways, working = dice.WAYS, staticmethod(dice.working)

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(table, preferences)
        state = self.state
        self.template = f"games/years/{state.phase}.html"
        without_target = () if state.asked is None else state.without_target
        self.asked = next((seat for seat in without_target if seat in self.mine), None)
        """The seat on this device that needs a target."""
        self.scene = f"{state.phase} {state.calls} {state.speaker} {self.asked}"
        # With real dice, a pad that is touched just after somebody's call is still a claim.
        if self.claims:
            self.earlier_scene = f"rolling {state.calls - 1} {state.speaker} None"
        self.step = self._step()
        self.moments = [state.claims_close, *(player.out_until for player in state.players)]
        self.pads = self.mine or list(state.everyone)
        """The seats drawn large: this device's people, or everyone if it only watches."""
        self.watched = [seat for seat in state.everyone if seat not in self.pads]

    @property
    def claims(self) -> list[tuple[int, bool, Command | None]]:
        """In a pause with real dice: each person here, whether they scored, and the change."""
        state = self.state
        if not (state.settings.dice == "real" and state.phase == "pause" and state.calls):
            return []
        scorers, claims = [score.seat for score in state.scores], []
        for seat in self.mine:
            kind = "retract" if seat in scorers else "call"
            change = Command(kind, seat) if self.allows(kind, seat) else None
            claims.append((seat, seat in scorers, change))
        return claims

    def _step(self) -> str:
        state = self.state
        if not self.mine:
            return ""
        if state.phase == "rolling":
            return "spot" if state.settings.spot_it else state.settings.dice
        if state.phase == "pause":
            if state.scores:
                return "scored"
            return "" if self.asked is None else "target"
        return "sprint" if state.phase == "talk" and state.settings.sprint else state.phase

    def seat_screen(self, seat: int) -> Screen:
        return self.sheet("games/years/board.html", seat=seat)

    @property
    def remark(self) -> Remark | None:
        scorers = {score.seat: True for score in self.state.scores}
        return remark_on_turn(self.state.seats, scorers, self.state.calls)

    def sound_of(self, event: Event, seat: int) -> str | None:
        if event.type == "rolled":
            return "hit" if self.state.flagged(seat) else "roll"
        return {"scored": "hit", "rolling_began": "roll"}.get(event.type)

    @property
    def scores(self) -> list[Scored]:
        """This pause's cards, with the one of whoever is picking a target on top."""
        return sorted(self.state.scores, key=lambda score: score.seat != self.asked)

    @property
    def facing(self) -> bool:
        """Whether the phone lies between the players, so that half the pads turn round."""
        tapping = self.state.settings.dice == "tap" and not self.preferences.big_text
        return tapping and 2 <= len(self.mine) <= _FACING_UP_TO

    def tableau(self, seat: int) -> Tableau:
        player = self.state.players[seat]
        return Tableau(
            seat=seat,
            name=self.names[seat],
            short_name=self.short_names[seat],
            initials=self.initials[seat],
            board_path=f"{self.path}/seat/{seat}",
            cards_to_win=self.score(seat),
            to_go=player.to_go,
            target=player.target,
        )

    def last_roll(self, seat: int) -> LastRoll:
        player = self.state.players[seat]
        return LastRoll(self.tableau(seat), player.dice, player.rolls, self.state.flagged(seat))

    @property
    def mats(self) -> list[Mat]:
        pads, main = self.pads, self._main_pad()
        near_side = (len(pads) + 1) // 2 if self.facing else len(pads)
        return [
            self._mat(seat, number, turned=number >= near_side, main=seat == main)
            for number, seat in enumerate(pads)
        ]

    def score(self, seat: int) -> int:
        return self.state.cards_to_win(seat)

    def result(self, seat: int) -> str:
        player = self.state.players[seat]
        progress = f"{self.score(seat)} to go" if self.score(seat) else "Finished"
        return progress + (f" · {counted(player.rolls, 'roll')}" if player.rolls else "")

    def score_line(self, score: ChallengeScore) -> str:
        left = f", {score.to_go} to go" if score.to_go else ""
        return f"{score.name}: {counted(score.score, 'roll')}{left}"

    def _mat(self, seat: int, number: int, *, turned: bool, main: bool) -> Mat:
        player, settings = self.state.players[seat], self.state.settings
        assert player.target is not None
        press = self._press(seat)
        return Mat(
            roll=self.last_roll(seat),
            number=number,
            habit=self.habit(player.target),
            cue=self._cue(seat),
            press=self.act(press, seat) if press else None,
            call=self.act("call", seat) if press == "roll" and settings.spot_it else None,
            real_dice=settings.dice == "real" and not self.state.seats[seat].computer,
            sitting_out=self.now < player.out_until,
            turned=turned,
            main=main,
        )

    def _main_pad(self) -> int | None:
        """The pad that a clicker presses: one with a hit to call, or the only one."""
        only = self.mine[0] if len(self.mine) == 1 else None
        return next(filter(self.state.flagged, self.mine), only)

    def _press(self, seat: int) -> str:
        """The command of a seat's pad. A pad stays live even while the rules would refuse it."""
        if seat not in self.mine:
            return ""
        rolls = self.state.settings.dice == "tap" and not self.state.flagged(seat)
        return "roll" if rolls else "call"

    def _cue(self, seat: int) -> str:
        player, settings = self.state.players[seat], self.state.settings
        if self.now < player.out_until:
            return "No hit. Wait a moment"
        if self.state.flagged(seat):
            return "Call it!" if seat in self.mine else "A hit!"
        if seat not in self.mine or (settings.dice == "auto" and not settings.spot_it):
            return "Rolling…"
        return "Tap to roll" if settings.dice == "tap" else "Tap when you hit"
