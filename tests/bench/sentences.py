"""How many sentences are understood: `python -m tests.bench.sentences [FILE.csv]`.

A row has a `scene` of `wellplayed hear`, what was `said`, and what was `meant`: a command as `hear`
spells it, or `question`, `refusal`, `impossible` or `talk`. Alternatives are parted by "|".
"""

import argparse
import csv
from collections import defaultdict
from functools import cache
from pathlib import Path

from wellplayed_server.cli.hear import as_said
from wellplayed_server.cli.scenes import Scene
from wellplayed_voice.hearing.vocabulary import EVERY_WORD

FILE = Path(__file__).with_suffix(".csv")
"""Model-written, with no sight of the examples."""
FOODS = ("Oatmeal with banana", "Greek yogurt", "Blueberry pancakes", "Turkey bacon")
"""On the card, where a row has no `options` of its own."""
_ASKED = ("target", "black", "option", "question", "roll", "results")
_ANSWERS = {"status", "hint", "explain", "more", "how"}
_ANSWERS |= {"help", "rules", "best", "games", "last result"}
_NO_MOVE = {*_ANSWERS, "no", "repeat", "faster", "slower", "louder", "quieter", "hush"}


@cache
def scene_of(name, options="", vocabulary=EVERY_WORD):
    return Scene(name, ["Sam", "Maria"], options.split("/") if options else FOODS, vocabulary)


def typed(row):
    scene = scene_of(row["scene"], row.get("options", ""))
    listener, said = scene.listener(asked=row["scene"] in _ASKED), as_said(row["said"])
    return scene.report([*listener.hear(said, said.seconds), *listener.finish()], replies=False)


def is_right(meant, heard):
    commands = heard.commands
    harmless = set(commands) <= _NO_MOVE
    replied = bool(commands) or not all(
        each.startswith(("Once more", "Did you mean", "Was that")) for each in heard.replies
    )
    match meant:
        case "talk":
            return not commands
        case "refusal":
            return harmless
        case "question":
            return bool(commands) and set(commands) <= {*_ANSWERS, "repeat"}
        case "impossible":
            return harmless and replied
    return [sorted(each.split()) for each in commands] == [sorted(meant.split())]


def report(rows, hear, *, show):
    right, wrong_moves = defaultdict(list), 0
    for row in rows:
        heard = hear(row)
        good = any(is_right(meant, heard) for meant in row["meant"].split("|"))
        moved = not good and not set(heard.commands) <= _NO_MOVE
        right[row["scene"]].append(good)
        wrong_moves += moved
        if show and not good:
            got = heard.commands or heard.replies
            print(f"{'!' if moved else ' '} {row['scene']}: {row['said']} [{row['meant']}] {got}")
    every = [mark for own in right.values() for mark in own]
    for name, marks in {**right, "all": every}.items():
        print(f"{name:9} {sum(marks) / len(marks):6.1%} of {len(marks)}")
    print(f"A wrong move: {wrong_moves / len(rows):.1%}")


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    if "meaning" not in rows[0]:
        return rows
    # By crowd workers. Only each tenth row is kept out of training.
    scenes = {"yes": "question", "no": "question"}
    return [
        {
            "scene": scenes.get(row["meaning"], "roll"),
            "said": row["said"],
            "meant": "option 2" if row["meaning"] == "yes" else row["meaning"],
        }
        for row in rows[::10]
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=FILE)
    parser.add_argument("--show", action="store_true", help="list what was misunderstood")
    arguments = parser.parse_args()
    report(rows_of(arguments.file), typed, show=arguments.show)


if __name__ == "__main__":
    main()
