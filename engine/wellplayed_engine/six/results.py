"""The cards that a class found hardest, for whoever led it."""

from dataclasses import dataclass
from statistics import multimode

from wellplayed_engine.six.state import GameState, Round


@dataclass(frozen=True)
class Missed:
    round: Round
    wrong: int
    answers: int
    favourite: int | None
    """The wrong option, from 1, that several took, and more than took any other wrong one."""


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
