"""A kept class and its link open for ever as the same class."""

import json
from pathlib import Path

from tests.pwa.planning import backup_of, restore
from tests.pwa.player import Player
from wellplayed_engine import Save

FORMATS = Path(__file__).parent / "formats"
FROZEN = json.loads((FORMATS / "class-1.json").read_bytes())
HILLS = [
    ("Easy walk", 60),
    *[("Hill walk", 50), ("", 25), ("Farmer's walk", 30), ("", 45)] * 2,
    *[("Run", 35), ("", 25)],
    *[("Jog", 20), ("", 20)] * 2,
]


def started(player):
    intervals = player.tap("^Start$").state.intervals
    return [(each.move.name if each.move else "", each.seconds) for each in intervals]


def keeping(name, set_up):
    player = Player(today="2027-01-15")
    player.store.items[f"setup/workout/{name}"] = json.dumps(set_up)
    return player


def test_the_frozen_link_opens():
    assert started(Player(opened=f"/class/{FROZEN['link']}").tap("Use this class")) == HILLS


def test_the_frozen_class_opens_on_its_phone_and_from_a_backup_of_it():
    player = keeping("Hills", FROZEN["set-up"])
    for phone in (restore(Player(today="2027-01-15"), backup_of(player)), player):
        assert started(phone.visit("/new/workout").tap("^Hills")) == HILLS


def test_the_frozen_save_of_that_class_opens():
    save = Save.from_data(json.loads((FORMATS / "save-workout-1-blocks.json").read_bytes()))
    state = save.position().state
    assert (state.over, state.winners, state.version) == (True, (), "gentle")
    assert (state.worked, state.moves_done) == (160_000, 3)


def test_a_set_up_from_before_there_were_blocks_gives_the_moves_that_it_gave_then():
    settings = {"minutes": 10, "mix": 3, "moves": []}
    player = keeping("Tuesday", FROZEN["set-up"] | {"settings": settings})
    started(player.visit("/new/workout").tap("^Tuesday"))
    assert " ".join(each.move.id for each in player.state.intervals if each.move) == (
        "heel-digs marching arm-circles knee-hugs good-mornings crunches jump-lunges burpees "
        "uppercuts sumo-squats elbow-pulls side-stretch toe-reach"
    )
