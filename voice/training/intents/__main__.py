"""Makes wellplayed_intents/intents.json from the examples."""

import argparse
import csv
import json
import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

import wellplayed_intents
from training.intents import examples, logistic, restarts
from training.intents.examples import Example, Filled, Filler
from wellplayed_server.voice_model import phone_model
from wellplayed_voice.hearing import features
from wellplayed_voice.hearing.classifier import STEPS, Classifier, focus_of
from wellplayed_voice.hearing.features import Token
from wellplayed_voice.hearing.grammar import decoys
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.hearing.words import spelled

OUTPUT = Path(wellplayed_intents.__file__).with_name("intents.json")
_MOST_WEIGHTS, _MOST_WANTING = 42_000, 3_000
_TAKING = ("select", "correct", "play", "change", "set_up", "extend")
"""The intents in which what fills a blank is wanted."""
_MISHEARD, _NOISES = 0.05, 3000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="Vosk's model, for the words that it knows")
    parser.add_argument("crowd", type=Path, nargs="*", help="CSV files with `meaning` and `said`")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        words = phone_model(arguments.model, Path(scratch)).words.read_bytes()
    vocabulary = Vocabulary.unpack(words)
    own = [*examples.read()]
    crowd = [each for path in arguments.crowd for each in crowd_rows(path, held_out=False)]
    data = trained(own, crowd, vocabulary)
    OUTPUT.write_text(json.dumps(data, separators=(",", ":"), sort_keys=True) + "\n", "utf-8")
    size = len(zlib.compress(OUTPUT.read_bytes(), 9))
    print(f"{len(own)} examples and {len(crowd)} by crowd workers made {size / 1000:.0f} kB")


def crowd_rows(path: Path, *, held_out: bool) -> list[Example]:
    """Every tenth row is kept out of training."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = [row for n, row in enumerate(csv.DictReader(file)) if (n % 10 == 0) == held_out]
    return [Example(row["meaning"], " ".join(spelled(row["said"]))) for row in rows]


def trained(
    own: Sequence[Example], crowd: Sequence[Example], vocabulary: Container[str]
) -> dict[str, object]:
    random = Random(0)
    filler = Filler(own, random)
    ways = [(each.intent, way) for each in own for way in filler.for_the_grammar(each)]
    commands = Counter(word for intent, way in ways if intent != "talk" for word in way.split())
    every = Counter(word for _, way in ways for word in way.split())
    every.update(word for each in crowd if each.intent != "talk" for word in each.pattern.split())
    known = frozenset(
        word for word in every if "{" not in word and every[word] + commands[word] > 1
    )

    samples = []
    for example, count in Counter((*_repeated(own, crowd), *_noise(Random(0)))).items():
        random.seed(example.pattern)  # So that a new example leaves the others' samples alone.
        for filled in (filler.filled(example) for _ in range(count)):
            samples.append((example.intent, filled, _tokens(filled, known, random)))
    wanting = _fit_wanting(samples)
    intents = sorted({each.intent for each in own})
    picker = Classifier(intents, {}, wanting, {}, known, known, [], [])
    found = [features.of_sentence(t, focus_of(picker.wanted(t))) for _, _, t in samples]
    labels = [intents.index(intent) for intent, _, _ in samples]
    weights = {
        name: [x for n, w in enumerate((row * STEPS).round().tolist()) if w for x in (n, int(w))]
        for name, row in logistic.fit(found, labels, most=_MOST_WEIGHTS).items()
    }
    names = (examples.PACKAGE / "hearing/examples/first-names.list").read_text("utf-8").split()
    return {
        "digest": examples.digest(),
        "intents": intents,
        "weights": {name: row for name, row in weights.items() if row},
        "wanting": wanting,
        "restarting": restarts.fit(own, filler, known, random),
        "known": sorted(known),
        "ordinary": sorted(word for word in known if commands[word] > 1),
        "sentences": sorted(_with_new_pairs([way for _, way in ways], vocabulary)),
        "first_names": [name for name in names if name in vocabulary],
    }


def _repeated(own: Sequence[Example], crowd: Sequence[Example]) -> Iterator[Example]:
    """A pattern is filled more often the more ways it has, and the rarer its intent is."""
    sizes = Counter(each.intent for each in own)
    for each in own:
        ways = 1 + min(each.pattern.count("|") + 2 * each.pattern.count("{"), 24) * 0.6
        ways *= 3 if "{deed}" in each.pattern or "{do}" in each.pattern else 1
        if each.intent != "talk" and len(re.sub(r"\(.*?\)", "x", each.pattern).split()) <= 2:
            ways *= 8 if "{" in each.pattern else 2  # People mostly say no more than they must.
        yield from [each] * round(3.2 * ways * max(1, (120 / sizes[each.intent]) ** 0.5))
    for each in crowd:
        yield from [each] * (1 if each.intent == "talk" else 4)


def _noise(random: Random) -> Iterator[Example]:
    """What Vosk makes of a clatter or a distant voice means nothing."""
    words = [*decoys(), *["unintelligible"] * 300]
    for _ in range(_NOISES):
        yield Example("talk", " ".join(random.choices(words, k=random.choice((1, 1, 2, 2, 3, 5)))))


def _tokens(filled: Filled, known: Container[str], random: Random) -> list[Token]:
    """Now and then a word is one that no example has, as it will be in use."""
    tokens = features.tokens_of(filled.words, filled.lexicon.find(filled.words), known)
    chance = _MISHEARD * (len(tokens) > 3)
    return [features.UNKNOWN if not t.mention and random.random() < chance else t for t in tokens]


def _fit_wanting(samples: Sequence[tuple[str, Filled, Sequence[Token]]]) -> dict[str, int]:
    found, labels = [], []
    for intent, filled, tokens in samples:
        for place, token in enumerate(tokens):
            if (mention := token.mention) and mention.kind != "name":
                if mention.kind in ("game", "setting") and intent not in (*_TAKING, "refuse"):
                    continue  # Whether it is wanted never comes up.
                marked = bool(filled.marked & set(range(mention.start, mention.end)))
                # A game or a setting that the example spells out is wanted too.
                marked |= (
                    mention.kind in ("game", "setting") and mention.start not in filled.unwanted
                )
                found.append(features.of_mention(tokens, place))
                labels.append(int(marked and intent in _TAKING))
    weights = logistic.fit(found, labels, most=_MOST_WANTING)
    return {name: step for name, row in weights.items() if (step := round(float(row[1]) * STEPS))}


def _with_new_pairs(texts: Sequence[str], vocabulary: Container[str]) -> Iterator[str]:
    """Vosk keeps only pairs of words, so a sentence with hardly a new one would add little."""
    seen: set[tuple[str, str]] = set()
    for text in sorted(texts, key=lambda text: (text.count(" "), text)):
        words = [word for word in text.split() if "{" in word or word in vocabulary]
        new = {*pairwise(("", *words, "")), *((word, "alone") for word in words)} - seen
        if words and len(new) > (len(words) > 3):
            seen |= new
            yield " ".join(words)


if __name__ == "__main__":
    main()
