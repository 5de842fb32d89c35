"""Learns where a speaker starts afresh, from sentences that are two examples joined together."""

from collections.abc import Container, Iterator, Sequence
from random import Random

from training.intents import logistic
from training.intents.examples import FILLERS, Example, Filled, Filler
from wellplayed_voice.hearing import features
from wellplayed_voice.hearing.classifier import STEPS

_JOINED, _MOST_WEIGHTS = 16_000, 3_000
_MORE_REFUSALS = 6
"""A refusal that is cut in two would make the move that it refused, so they count for more."""
_LONGEST_PART = 6
"""In words."""


def fit(
    examples: Sequence[Example], filler: Filler, known: Container[str], random: Random
) -> dict[str, int]:
    # An example that turns one thing down for another already has a fresh start, unmarked.
    plain = [
        each
        for each in examples
        if each.intent in ("refuse", "about", "wonder", "talk")
        or not ("{not_" in each.pattern or "{do}" in each.pattern or each.intent == "correct")
    ]
    refusals = [each for each in plain if each.intent == "refuse"]
    samples = [(filler.filled(each), 0) for each in (*plain, *refusals * _MORE_REFUSALS)]
    found, labels = [], []
    for filled, fresh in (*samples, *_joined(plain, refusals, filler, random)):
        tokens = features.tokens_of(filled.words, filled.lexicon.find(filled.words), known)
        for place in range(2, len(tokens)):
            found.append(features.of_restart(tokens, place))
            labels.append(int(sum(token.length for token in tokens[place:]) == fresh))
    weights = logistic.fit(found, labels, most=_MOST_WEIGHTS)
    return {name: step for name, row in weights.items() if (step := round(float(row[1]) * STEPS))}


def _joined(
    examples: Sequence[Example], refusals: Sequence[Example], filler: Filler, random: Random
) -> Iterator[tuple[Filled, int]]:
    """Each with how many of its words come after the fresh start."""

    def short(choices: Sequence[Example]) -> Filled:
        while True:
            filled = filler.filled(random.choice(choices), padded=False)
            if 0 < len(filled.words) <= random.randint(2, _LONGEST_PART):
                return filled

    requests = [each for each in examples if each.intent in (*FILLERS["commands"], "select")]
    for _ in range(_JOINED):
        refusing = random.random() < 0.7
        first, second = short(refusals if refusing else requests), short(requests)
        link = random.choice(FILLERS["after_a_refusal" if refusing else "after_a_request"])
        if link or not (second.marked and len(second.words) == 1):  # As in "not the soup one".
            words = [*first.words, *link.split(), *second.words]
            yield Filled(words, frozenset(), frozenset(), second.lexicon), len(second.words)
