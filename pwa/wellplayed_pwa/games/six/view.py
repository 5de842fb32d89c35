"""Six Cards as it is shown."""

from collections.abc import Sequence
from functools import cached_property

from wellplayed_engine.challenge import ChallengeScore
from wellplayed_engine.game import Event
from wellplayed_engine.packs.figures import in_grams
from wellplayed_engine.packs.sources import describe_source
from wellplayed_engine.six import GameState, codes, timers
from wellplayed_engine.six.results import Missed, most_missed
from wellplayed_engine.six.state import Round
from wellplayed_pwa.core import Screen, formatting
from wellplayed_pwa.core.characters import Remark, remark_on_turn
from wellplayed_pwa.screens.cards.view import CardsView
from wellplayed_pwa.screens.table.view import Standing
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table
from wellplayed_voice.games.six.script import SixScript
from wellplayed_voice.narration import Style

_LEADING_PLACES, _LEADERS_LISTED = 5, 6
_MISSED_LISTED = 3


class SixView(CardsView[GameState]):
    big_screen_template = "games/six/big_screen.html"
    seat_label = review_label = "Answers"
    template = "games/six/card.html"
    tally_unit = "right"

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(table, preferences)
        state, dealt = self.state, self.state.table
        self.shared = len(self.mine) > 1
        self.own = self.mine[0] if len(self.mine) == 1 else None
        """The seat of somebody who has this device alone, and so may see their own choice."""
        waiting = [seat for seat in state.waiting if seat in self.mine]
        self.turn = waiting[0] if waiting else self.own
        # On a shared phone each player is dealt the card, and the last keeps it for the reveal.
        self.card_id = f"{state.number}-{max(len(waiting), 1)}"
        self.scene, self.step = f"{state.phase} {self.card_id}", self._step()
        self.figures = dealt.figures if dealt else ()
        self.choice = (dealt.choice(self.own) or 0) if dealt and self.own is not None else 0
        # Another phone may read the options out, and this one must not take that for a choice.
        self.reader = None if table.narrates else 0

    def _step(self) -> str:
        if self.turn is None or not self.state.open:
            return "shown" if self.state.phase == "shown" else ""
        return "pass" if self.shared else "card"

    @cached_property
    def script(self) -> SixScript:
        """The screen asks and explains in the narrator's words."""
        style = Style(kilojoules=self.preferences.kilojoules)
        return SixScript(self.table.position, self.table.pack, style)

    @property
    def why(self) -> str:
        table = self.state.table
        if table and table.figures and (table.aim or table.nutrient):
            return self.script.explanation(table, self.choice)
        return super().why

    @property
    def time_left(self) -> int | None:
        deadline = timers.deadline(self.state)
        return None if deadline is None else max(0, deadline - self.now)

    @property
    def leaders(self) -> list[Standing]:
        """Never more than the upper half."""
        last = min(_LEADING_PLACES, (len(self.names) + 1) // 2)
        return [each for each in super().standings if each.place <= last][:_LEADERS_LISTED]

    @property
    def standings(self) -> list[Standing]:
        """A big screen has the leaders alone, and a phone in a crowd adds its own players."""
        if self.table.seats and not self.state.crowded:
            return super().standings
        leaders = self.leaders
        return [each for each in super().standings if each in leaders or each.seat in self.mine]

    @property
    def headline(self) -> str:
        return f"{self.right(0)} right" if len(self.names) == 1 else super().headline

    @property
    def most_missed(self) -> list[Missed]:
        leads_a_group = self.table.is_host and len(self.state.people) > 1
        return most_missed(self.state)[:_MISSED_LISTED] if leads_a_group else []

    @cached_property
    def code(self) -> str:
        settings = self.state.settings
        return "" if settings.deal is None else codes.code_for(settings, self.table.pack)

    @property
    def shareable(self) -> tuple[str, str] | None:
        """A line that gives no answer away, and the path that deals the same cards."""
        day = self.state.settings.day
        if len(self.names) > 1 or not (day or self.code):
            return None
        marks = "".join("🟩" if each.right(0) else "⬜" for each in self.state.played)
        if day:
            title = f"Today’s six, {formatting.day_and_month(day)} {day.year}"
            return f"{title}: {self.right(0)} {marks}", f"/six/today/{day}"
        path = f"/six/code/{self.code.replace(' ', '-')}"
        return f"Six Cards, “{self.code}”: {self.right(0)} {marks}", path

    def right(self, seat: int) -> str:
        return f"{self.state.right(seat)} of {self.state.length}"

    def score(self, seat: int) -> int:
        return self.state.places[seat]

    def tally(self, seat: int) -> str:
        return str(self.state.right(seat))

    def result(self, seat: int) -> str:
        return self._result(self.state.right(seat), self.state.off(seat))

    def score_line(self, score: ChallengeScore) -> str:
        return f"{score.name}: {self._result(self.state.length - score.to_go, score.score)}"

    def described(self, played: Round, option: int) -> str:
        """An option of a revealed card, with its figure unless those are hidden."""
        text, amount = played.card.options[option - 1].text, played.amounts[option - 1]
        figure = f"{self._figure_in(played, amount)} {played.nutrient or self.unit}"
        return text if self.numbers_hidden else f"{text} ({figure})"

    def seat_screen(self, seat: int) -> Screen:
        return self.sheet("games/six/review.html", seat=seat, describe_source=describe_source)

    def sound_of(self, event: Event, seat: int) -> str | None:
        if event.type == "revealed":
            return "hit" if self.state.played[-1].right(seat) else None
        return "flip" if event.type == "card_drawn" else None

    @property
    def remark(self) -> Remark | None:
        """In turn, of the people's answers and of its own."""
        state, played = self.state, self.state.played[-1]
        about = self.mine if state.number % 2 else range(len(played.choices))
        did_well = {seat: played.right(seat) for seat in about if played.choice(seat)}
        return remark_on_turn(state.seats, did_well, state.number)

    def _result(self, right: int, off: int) -> str:
        """How far the wrong answers were from the right ones matters only between rivals."""
        score = f"{right} of {self.state.length} right"
        if self.numbers_hidden or not off or len(self.names) == 1:
            return score
        return f"{score} · missed by {self.energy(off)} {self.unit}"

    @property
    def measure(self) -> str:
        return self.state.played[-1].nutrient or self.unit

    @property
    def _amounts(self) -> Sequence[float]:
        return self.state.played[-1].amounts

    @property
    def _yardstick(self) -> float:
        return self._amounts[self.state.played[-1].best - 1]

    def _badge(self, amount: float) -> str:
        if amount != self._yardstick:
            return ""
        played = self.state.played[-1]
        return "right answer" if played.aim or played.nutrient else super()._badge(amount)

    def _figure(self, amount: float) -> str:
        return self._figure_in(self.state.played[-1], amount)

    def _figure_in(self, played: Round, amount: float) -> str:
        return f"{in_grams(amount)} g" if played.nutrient else self.energy(abs(amount))

    def _compared(self, amount: float) -> str:
        compared = super()._compared(amount)
        return compared.replace("fewer", "less") if self.state.played[-1].nutrient else compared
