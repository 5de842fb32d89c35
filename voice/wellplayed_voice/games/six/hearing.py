"""What can be said in Six Cards."""

from collections.abc import Sequence

from wellplayed_engine import Command
from wellplayed_engine.six import GameState, codes
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.menu import Menu, addressed
from wellplayed_voice.hearing.names import Sayable
from wellplayed_voice.hearing.outcomes import Action, Do
from wellplayed_voice.hearing.phrasebook import Mode, Phrase, Phrasebook, actions
from wellplayed_voice.hearing.two_readings import Utterance


class SixHearing(GameHearing[GameState]):
    @property
    def options(self) -> tuple[Sayable, ...]:
        return self.state.card.options if self.state.card else ()

    @property
    def round(self) -> object:
        return self.state.number

    def awaited(self) -> Sequence[int]:
        return [seat for seat in self.state.waiting if seat in self.held]

    def speakers(self, command: Command, able: list[int]) -> list[int]:
        """Whoever chose last is the one to take a choice back."""
        ours = [seat for seat in able if seat in self.held]
        return ours[-1:] if command.type == "cancel" or not self.awaited() else [self.awaited()[0]]

    def retraction(self, command: Command) -> Command | None:
        mendable = command.type == "choose" and self.state.open
        return Command("cancel", command.seat) if mendable else None


class CodeMenu(Menu):
    def dictated(self, said: Utterance) -> Do | None:
        wide, tight = (
            [word.text for word in words if word.text in codes.words()]
            for words in (said.wide, said.tight)
        )
        # The tight grammar loses fewer words, but finds some in any talk.
        text = " ".join(tight if len(wide) > 1 and len(tight) == codes.LENGTH else wide)
        return Do(Action("code", text), text) if text else None


def code_menu(mode: Mode = "normal") -> Menu:
    """For the screen that takes another phone's three words, together or one at a time."""
    starting = (each for each in actions("setup", answer=True) if each.meaning.type == "start_game")
    words = (Phrase(word, Action("code", word), "answer") for word in codes.words())
    book = Phrasebook.of((*starting, *words, *actions("away")), mode)
    return CodeMenu(book, addressed(["start the game"], mode))
