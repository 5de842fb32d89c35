"""Keeps docs/what-to-say.md in step with the phrases."""

import re
from pathlib import Path

from wellplayed_voice.phrases import WORDINGS, WORDS

PAGE = (Path(__file__).parents[2] / "docs/what-to-say.md").read_text("utf-8")
LISTED = {phrase.lower() for phrase in re.findall("`(.+?)`", PAGE)}
EXAMPLES = {
    "target": ["black four", "red queen", "red twelve", "four"],
    "roll": ["four"],
    "choose": ["two", "option two", "number two", "the second one"],
    **{command: ["sam"] for command in ("winner", "out", "hand_over", "take_back")},
}


def test_the_page_lists_every_phrase_and_no_other():
    phrases = {WORDS.wake}
    for group in WORDINGS.values():
        for command, wording in group.items():
            phrases.update(wording.lead_ins)
            for value in (None, *(wording.values or ["an example"])):
                phrases.update(wording.phrases(value, EXAMPLES.get(command, ())))
    assert phrases == LISTED
