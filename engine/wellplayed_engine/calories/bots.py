"""How a computer player chooses: from the card's face, and a noisy guess at its back."""

from wellplayed_engine.calories.moves import figures
from wellplayed_engine.calories.state import GameState
from wellplayed_engine.game import Context

# How far off a guess can be at each level, in percent either way.
_NOISE = {1: 90, 2: 35, 3: 8}


def choose(state: GameState, context: Context) -> int:
    seat, chance, count = state.active, context.chance, len(state.drawn)
    truth = [figure.calories for figure in figures(state, context.pack)]
    noise = _NOISE.get(state.seats[seat].level)
    if noise is None:
        return 1 + chance.below(len(truth), "guess", seat, count)

    def guess(index: int) -> int:
        error = chance.below(2 * noise + 1, f"guess/{index}", seat, count) - noise
        return truth[index] * (100 + error)

    return 1 + min(range(len(truth)), key=guess)
