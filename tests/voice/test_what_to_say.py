"""Each sentence in docs/what-to-say.md does something where the page says to say it."""

import re

import pytest

from tests.bench.sentences import typed
from tests.helpers.serving import ROOT

SCENES = {"Home": "home", "A card": "option", "A question": "question", "Your roll": "roll"}
SCENES |= {
    "Healthy Years": "target",
    "Workout": "workout",
    "Results": "results",
    "Any game": "target",
}
ROWS = re.findall(
    r"^\| (.+?) \|.+\|(.+)\|$", (ROOT / "docs/what-to-say.md").read_text("utf-8"), re.M
)
LISTED = [(where, said) for where, cell in ROWS for said in re.findall("`(.+?)`", cell)]


@pytest.mark.parametrize(("where", "said"), [each for each in LISTED if each[0] != "Setting up"])
def test_a_sentence_on_the_page_does_something(where, said):
    (command,) = typed({"scene": SCENES[where], "said": said}).commands
    assert command != "games" or said == "what games are there"


@pytest.mark.parametrize("said", ["play chess", "lovely weather", "the towel is on the bench"])
def test_other_sentences_do_not(said):
    assert typed({"scene": "home", "said": said}).commands in ([], ["games"])
