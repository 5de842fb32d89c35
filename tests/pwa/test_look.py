"""Pictures, reasons, characters and endings, as a player meets them."""

import gzip
import re

import pytest

from pwa.scripts.pictures import SPRITE, used
from tests.pwa.talker import Talker
from wellplayed_engine.cards import back
from wellplayed_engine.packs import builtin, pictures
from wellplayed_engine.packs.shipped import table
from wellplayed_pwa.core.characters import characters

WAYS = {"calories": {"mode": "cards"}, "six": {}}


def taking(talker, extreme):
    """Picks the option with the `min` or the `max` calories, and otherwise moves on."""

    def pick(buttons):
        options = [each for each in buttons if each.command["type"] == "choose"]
        if not options or len(options) < len(buttons):
            return buttons[-1]
        calories = [each.calories for each in back(talker.state.card, talker.table.pack)]
        return options[calories.index(extreme(calories))]

    return pick


def at_a_reason(game, **settings):
    talker = Talker().start(game, names=["Ana"], add=["computer"], **WAYS[game], **settings)
    return talker.play_until(lambda: talker.find("Why"), pick=taking(talker, max))


def test_the_site_holds_just_the_pictures_in_use_in_under_300_kb():
    """After adding one, run `python -m pwa.scripts.pictures`."""
    assert re.findall(r'<symbol id="picture-(.+?)"', SPRITE.read_text("utf-8")) == used()
    assert len(gzip.compress(SPRITE.read_bytes())) < 300_000


def test_every_built_in_card_and_habit_has_one_picture_of_its_own():
    subjects = [card.id for card in builtin("everyday").cards]
    habits = (*builtin("habits", 1).habits, *builtin("habits").habits)
    subjects += {pictures.name_for(habit.action) for habit in habits}
    shown = [each for row in table("pictures") for each in row["shows"].split()]
    assert sorted(shown) == sorted(subjects)


@pytest.mark.parametrize("game", WAYS)
@pytest.mark.parametrize("hidden", [False, True])
def test_why_speaks_the_line_on_the_screen_whether_pressed_or_asked(game, hidden):
    talker = at_a_reason(game, numbers_hidden=hidden)
    [line], card = talker.page.texts(".why p"), talker.state.card
    assert line == builtin("everyday").stacks[card.stack][card.id].why
    assert talker.tap("Why").spoken == [line]

    talker.listen().spoken.clear()
    assert talker.say("why").spoken == [line]


@pytest.mark.parametrize("game", WAYS)
def test_a_computers_remark_fits_the_reveal(game):
    talker = at_a_reason(game)
    state, lines = talker.state, characters()["Robin"].lines
    if game == "six":
        own = "got_it" if state.played[-1].right(1) else "missed"
        moment = "you_missed" if state.number % 2 else own
    else:
        right = state.figures[state.choice - 1] == min(state.figures, key=lambda f: f.calories)
        moment = ("" if state.active else "you_") + ("got_it" if right else "missed")
    assert talker.page.texts(".remark")[0].removeprefix("Robin: ") in lines[moment]


@pytest.mark.parametrize(("game", "add"), [("calories", ["computer"]), ("six", [])])
@pytest.mark.parametrize(("extreme", "sound"), [(min, "won"), (max, "lost")])
def test_only_a_good_ending_has_confetti_and_the_fanfare(game, add, extreme, sound):
    scoring = {"scoring": "choice"} if add else {}
    talker = Talker().start(game, names=["Ana"], add=add, **WAYS[game], **scoring)
    talker.finish(pick=taking(talker, extreme))
    assert (talker.sounds[-1], "confetti" in talker.html) == (sound, sound == "won")
    assert "flip" in talker.sounds
