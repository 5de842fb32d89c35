"""A finished game in figures, for challenges, simulations and whoever led the class."""

from dataclasses import dataclass
from statistics import fmean, multimode

from wellplayed_engine.six.settings import Settings
from wellplayed_engine.six.state import GameState, Round


@dataclass(frozen=True)
class Missed:
    round: Round
    wrong: int
    answers: int
    favourite: int | None
    """The wrong option, from 1, that several took, and more than took any other wrong one."""


def can_challenge(settings: Settings) -> bool:
    """A date and a code are shared as they are, and the other two are somebody's own cards."""
    return not (settings.day or settings.practice or settings.prepared) and settings.deal is None


def score(state: GameState, seat: int) -> tuple[int, int]:
    return state.off(seat), state.length - state.right(seat)


def measures(state: GameState) -> dict[str, float]:
    return {
        "right": fmean(map(state.right, state.everyone)),
        "calories off": fmean(map(state.off, state.everyone)),
    }


def most_missed(state: GameState) -> list[Missed]:
    """The cards that people got wrong, the largest share of their answers first."""
    found = []
    for each in state.played:
        answers = [choice for seat in state.people if (choice := each.choice(seat))]
        if wrong := [choice for choice in answers if each.gaps[choice - 1]]:
            favourite, *level = multimode(wrong)
            usual = favourite if wrong.count(favourite) > 1 and not level else None
            found.append(Missed(each, len(wrong), len(answers), usual))
    return sorted(found, key=lambda missed: -missed.wrong / missed.answers)
