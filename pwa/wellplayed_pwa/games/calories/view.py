"""Caloric Consequences as it is shown."""

from wellplayed_engine.calories import GameState
from wellplayed_engine.calories.board import BOARD, LAST_SPACE
from wellplayed_engine.calories.state import GET_READY_MS, PHYSICAL
from wellplayed_engine.challenge import ChallengeScore
from wellplayed_engine.game import Event
from wellplayed_pwa.core import Screen, formatting
from wellplayed_pwa.core.characters import Remark, remark_on_turn
from wellplayed_pwa.games.calories.day import SPACES
from wellplayed_pwa.games.calories.notepad import notepad_values
from wellplayed_pwa.screens.cards.view import CardsView
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table

_TEMPLATES = {
    "opening": "contest",
    "roll": "board",
    "landed": "board",
    "chosen": "card",
    "shown": "card",
    "ready": "card",
    "active": "activity",
    "tiebreak": "contest",
}
"""Of the phases that have no template of their own name."""
_DECISIONS = {"threw": "{name}'s roll", "moved": "{name}'s roll", "judged": "the contest's result"}
_METHODS = {
    "coin": ("Coin flip", "coins"),
    "die": ("Die roll", "dice-5"),
    "push-ups": ("Push-up contest", "dumbbell"),
    "arm wrestling": ("Arm wrestling", "biceps-flexed"),
    "rock-paper-scissors": ("Rock, paper, scissors", "scissors"),
    "thumb war": ("Thumb war", "thumbs-up"),
    "straws": ("Drawing straws", "align-end-horizontal"),
    "staring": ("Staring contest", "eye"),
}


class CaloriesView(CardsView[GameState]):
    seat_label, review_label = "Notepad", "See the day"
    decisions = _DECISIONS
    board, spaces = BOARD, SPACES
    last_space = LAST_SPACE
    methods = _METHODS
    physical = PHYSICAL
    get_ready = GET_READY_MS

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(table, preferences)
        state, phase = self.state, self.state.phase
        self.template = f"games/calories/{_TEMPLATES.get(phase, phase)}.html"
        self.card_id, self.figures, self.choice = str(len(state.drawn)), state.figures, state.choice
        self.scene = f"{phase} {state.active} {self.card_id} {state.contest.round} {self.thrower}"
        involved = self.mine if phase in ("opening", "tie") else state.active in self.mine
        self.step = phase if involved else ""
        self.turn = None if phase in ("opening", "tie", "tiebreak") else state.active
        self.reader = state.reader
        self.moments = [state.since + GET_READY_MS] if phase == "tiebreak" else []

    def seat_screen(self, seat: int) -> Screen:
        values = notepad_values(self.state.players[seat])
        return self.sheet("games/calories/notepad.html", seat=seat, **values)

    def sound_of(self, event: Event, seat: int) -> str | None:
        if event.type == "revealed":
            return "hit" if self._chose_best else None
        return {"threw": "roll", "moved": "roll", "card_drawn": "flip"}.get(event.type)

    @property
    def remark(self) -> Remark | None:
        state = self.state
        return remark_on_turn(state.seats, {state.active: self._chose_best}, len(state.drawn))

    @property
    def _chose_best(self) -> bool:
        return any(each.badge for each in self.reveals if each.number == self.choice)

    @property
    def thrower(self) -> int | None:
        """The seat on this device that a contest is waiting for."""
        if self.state.phase not in ("opening", "tiebreak"):
            return None
        return next((seat for seat in self.state.contest.waiting if seat in self.mine), None)

    @property
    def contenders(self) -> list[str]:
        return formatting.named(self.state.contest.seats, self.names)

    @property
    def tie_broken(self) -> bool:
        scores = [self.score(seat) for seat in range(len(self.names))]
        return self.state.over and scores.count(min(scores)) > 1

    @property
    def sum_so_far(self) -> tuple[int, int]:
        """The active seat's score before its latest card, and what that card added."""
        state = self.state
        line = state.players[state.active].notepad[-1]
        added = line.above_lightest if state.settings.scoring == "choice" else line.calories
        return self.score(state.active) - added, added

    def score(self, seat: int) -> int:
        return self.state.score(seat)

    def lasted(self, seat: int) -> int:
        return self.state.survived.count(seat)

    def step_to(self, total: int, added: int) -> str:
        """What was added, so that it and the totals on either side agree in kilojoules too."""
        return formatting.energy_step(total - added, total, self.preferences.kilojoules)

    def tally(self, seat: int) -> str:
        if self.numbers_hidden:
            lighter = sum(self.score(other) < self.score(seat) for other in range(len(self.names)))
            return ("1st", "2nd", "3rd", "4th")[lighter]
        sign = "+" if self.state.settings.scoring == "choice" else ""
        return sign + self.energy(self.score(seat))

    def result(self, seat: int) -> str:
        return "" if self.numbers_hidden else f"{self.tally(seat)} {self.unit}"

    def score_line(self, score: ChallengeScore) -> str:
        if self.numbers_hidden:
            return score.name
        return f"{score.name}: {self.energy(score.score)} {self.unit}"

    def _figure(self, amount: float) -> str:
        before, added = self.sum_so_far
        return self.step_to(before + added, added) if amount == added else super()._figure(amount)
