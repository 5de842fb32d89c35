import codecs
import functools
import hashlib
import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.engine.tables import PACK
from tests.helpers.damage import damaged
from tests.pwa.planning import WALKING, backup_of, check_in, plan_of, restore, start_plan, work_on
from tests.pwa.player import Player, run
from tests.pwa.stores import SmallStore
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.storage import own_packs, setups
from wellplayed_pwa.storage.backup import file
from wellplayed_pwa.storage.store import MemoryStore

FROZEN = (Path(__file__).parents[1] / "compatibility/formats/backup-1.json").read_bytes()
SYNTAX = (*(bytes([each]) for each in b' ,:"{}[]-\\'), b"[" * 5000, b"9" * 5000, b"1e999", b"NaN")
EVERYTHING = "2 games, 1 pack, 1 plan and 1 set-up"


def device(store=None):
    return Player(store, today="2026-04-01")


def restored(store=None):
    return restore(device(store), FROZEN)


def read(content, chunk=2**20):
    chunks = [content[start : start + chunk] for start in range(0, len(content), chunk)]
    backup = file.read(lambda: chunks)
    games = list(backup.games)
    counts = backup.library.counts + Counter(game=len(games))
    return SimpleNamespace(games=games, counts=counts, **vars(backup.library))


def held(player):
    return read(backup_of(player))


@functools.cache
def frozen_as_lines():
    return backup_of(restored())


def sealed(items):
    lines = [json.dumps(item, separators=(",", ":")) for item in items]
    closing = {"checksum": hashlib.sha256("".join(lines).encode()).hexdigest()}
    return "\n".join([*lines, json.dumps(closing)]).encode()


def items_of(content):
    return [json.loads(line) for line in content.splitlines()[:-1]]


def checksum(contents):
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


def play_on(player, commands=1, pick=0):
    """Carry on the frozen backup's unfinished game, which is waiting for a choice."""
    player.visit("/").tap("Carry on")
    for _ in range(commands):
        player.step(lambda buttons: buttons[pick])
    return player


def resealed(change):
    data = json.loads(FROZEN)
    change(data["contents"])
    return json.dumps(data | {"checksum": checksum(data["contents"])}).encode()


def test_the_frozen_backup_restores_and_all_of_it_opens():
    player = restored()
    assert f"mine.json is restored. Added {EVERYTHING}." in player.text
    assert {"name": "persist"} in player.effects
    assert "Lights out by eleven" in player.visit("/plan").text
    assert "Against the challenge" in player.visit("/games").tap("Healthy Years").text
    assert play_on(player).finish().state.over
    player.visit("/new/calories").tap("^Tuesday").tap("Start$")
    assert player.table.pack.name == "small"


def test_a_field_that_a_newer_app_added_to_a_set_up_or_a_game_is_passed_over():
    def add_fields(setups, games):
        for record in (*setups, *(each["draft"] for each in setups), *games):
            record["colour"] = "green"

    items = items_of(frozen_as_lines())
    add_fields(*([each[kind] for each in items if kind in each] for kind in ("setup", "game")))
    as_object = resealed(lambda contents: add_fields(contents["setups"], contents["games"]))
    for content in (sealed(items), as_object):
        assert f"Added {EVERYTHING}." in restore(device(), content).text

    player = restored()
    key = "setup/calories/Tuesday"
    player.store.items[key] = json.dumps(json.loads(player.store.items[key]) | {"colour": "green"})
    assert player.visit("/new/calories").tap("^Tuesday").tap("Start$").table.pack.name == "small"


def test_all_that_a_device_holds_comes_out_the_same_on_another():
    old = check_in(work_on(start_plan(restored(), "李", "Smoking"), WALKING, "散歩"))
    old.start("years").finish()
    content = backup_of(old)
    assert content.isascii()
    assert read(sealed(items_of(content))) == read(content)
    assert "well-played-2026-04-01.jsonl" in old.text
    assert "It holds 3 games, 1 pack, 2 plans and 1 set-up." in old.text
    assert backup_of(restore(device(), content)) == content


def test_a_screen_reader_is_told_what_came_of_a_restore():
    assert f'role="status">mine.json is restored. Added {EVERYTHING}.' in restored().html


def test_restoring_twice_changes_nothing():
    player = restored()
    before = dict(player.store.items)
    assert "Already here: 2 games" in restore(player, FROZEN).text
    assert player.store.items == before


def test_a_game_is_brought_up_to_date_but_never_taken_back():
    behind, ahead = restored(), play_on(restored(), 3)
    behind.visit("/").tap("Carry on")
    assert "Brought up to date: 1 game." in restore(behind, backup_of(ahead)).text
    assert behind.visit("/").tap("Carry on").state == ahead.state
    assert restore(ahead, FROZEN).visit("/").tap("Carry on").state == behind.state


def test_a_game_played_on_differently_is_kept_both_ways_however_often_they_swap_backups():
    one, other = play_on(restored(), pick=0), play_on(restored(), pick=1)
    for _ in range(2):
        restore(one, backup_of(other))
        restore(other, backup_of(one))
    ours, theirs = ({json.dumps(game.save) for game in held(each).games} for each in (one, other))
    assert (ours, len(ours), len(held(one).games), len(held(other).games)) == (theirs, 3, 3, 3)


def test_a_plan_kept_on_two_devices_gets_the_check_ins_of_both_and_the_later_ticks():
    one, other = restored().visit("/plan"), restored().visit("/plan")
    other.tap("Change ticks").tap("Smoking").tap("Done").tap("day before")
    check_in(other, "Short sleep")
    one.time += 60
    check_in(one, "Short sleep")
    plan = plan_of(restore(one, backup_of(other)))
    assert ([day.day for day in plan.current[0].days], len(plan.board)) == ([28, 29, 30, 31, 1], 3)


def test_a_pack_or_set_up_with_a_taken_name_is_kept_beside_it_once():
    player = device()
    run(player.store.write(own_packs.changes_for(replace(PACK, habits=()))))
    player.visit("/new/calories").tap("More options").fill("title", "Tuesday").tap("^Save$")
    restore(restore(player, FROZEN), FROZEN)
    assert [pack.name for pack in held(player).packs] == ["small", "small (2)"]
    drafts = run(setups.read_all(player.store, "calories"))
    assert {name: draft.packs for name, draft in drafts.items() if name} == {
        "Tuesday": (),
        "Tuesday (2)": ("small (2)",),
    }


@pytest.mark.parametrize(
    ("prefix", "noun"),
    [("log/", "game"), ("game/", "game"), ("plan/", "plan"), ("own-pack-content/", "pack")],
)
def test_a_damaged_item_is_left_out_of_a_backup_and_mended_by_an_earlier_one(prefix, noun):
    player = restored()
    sound = held(player)
    player.store.items[min(key for key in player.store.items if key.startswith(prefix))] = "[{"
    assert held(player).counts[noun] == sound.counts[noun] - 1
    assert f"Left out as damaged: 1 {noun}." in player.text
    assert held(restore(player, FROZEN)) == sound
    assert "Left out" not in player.text


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "cp1252"),
    ],
)
def test_a_backup_saved_again_by_an_editor_reads_the_same(mark, encoding):
    text = json.dumps(json.loads(FROZEN), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert read(mark + text.encode(encoding), chunk=537) == read(FROZEN)
    text = frozen_as_lines().decode().replace("\n", "\r\n") + "\r\n"
    assert read(mark + text.encode(encoding), chunk=537) == read(frozen_as_lines())


REFUSED = {
    "empty": (b"", "it is not a Well Played backup"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "it is not a Well Played backup"),
    "other JSON": (b'{"format": 9}', "it is not a Well Played backup"),
    "cut short": (FROZEN[:-200], "it is cut short or damaged, so try another copy."),
    "one digit": (FROZEN.replace(b"2026-03-28", b"2026-03-27"), "it has been damaged or edited"),
    "newer": (b'{"kind": "Well Played backup", "format": 3}', "it was saved by a newer version"),
    "newer plan": (
        resealed(lambda contents: contents["plans"][0].update(format=2)),
        "number 1 of its plans is unreadable: it was saved by a newer version",
    ),
    "lost event": (
        resealed(lambda contents: contents["games"][1]["events"].pop(2)),
        "number 2 of its games is unreadable: event 3 is missing",
    ),
    "lost pack": (
        resealed(lambda contents: contents["game_packs"].clear()),
        "number 1 of its games is unreadable: its pack is missing",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_damaged_or_newer_file_is_refused_by_name_and_changes_nothing(case):
    content, reason = REFUSED[case]
    player = start_plan(device(), "Ben")
    before = dict(player.store.items)
    assert f"mine.json was not restored: {reason}" in restore(player, content).text
    assert player.store.items == before


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda content: content[:-200], "it is cut short"),
        (lambda content: content[:-20], "it is cut short"),
        (lambda content: content.partition(b"\n")[0], "it is cut short"),
        (lambda content: content.replace(b"03-28", b"03-27"), "it has been damaged or edited"),
        (lambda content: content + content, "it has been damaged or edited"),
        (
            lambda content: sealed(item for item in items_of(content) if "game_pack" not in item),
            "number 1 of its games is unreadable: its pack is missing",
        ),
    ],
)
def test_damaged_lines_are_refused_and_change_nothing(damage, reason):
    player = restore(device(), damage(frozen_as_lines()))
    assert f"mine.json was not restored: {reason}" in player.text
    assert player.store.items == {}


def test_a_plan_with_a_taken_name_is_kept_beside_it_and_deals_its_own_board():
    [theirs] = read(FROZEN).plans
    player = restore(restore(start_plan(device(), theirs.name.upper()), FROZEN), FROZEN)
    assert [plan.name for plan in held(player).plans] == [theirs.name.upper(), f"{theirs.name} (2)"]
    player.visit(f"/plans/{theirs.id}").tap("Play my board").tap("Start$")
    assert player.state.settings.boards[0] == theirs.board


def with_games(number):
    def multiply(contents):
        game = contents["games"][0]
        contents["games"] = [game | {"id": f"g{n}", "seed": f"{n}"} for n in range(number)]

    return resealed(multiply)


def test_many_games_go_out_in_parts_and_come_back_in_batches_with_progress(monkeypatch):
    monkeypatch.setattr("wellplayed_pwa.screens.backup._PART_CHARACTERS", 10_000)
    old, new = restore(device(), with_games(60)), device()
    content = backup_of(old)
    assert sum(effect["name"] == "download_part" for effect in old.ahead) > 1
    assert "Added 60 games" in restore(new, content).text
    assert [round(each["share"], 1) for each in new.ahead] == [0, 0, 0.4, 0.8]
    assert new.store.items == old.store.items


class CountingStore(MemoryStore):
    rows = 0

    async def scan(self, prefix, after=""):
        found = await super().scan(prefix, after)
        self.rows += len(found)
        return found


def test_no_job_reads_more_rows_for_each_game_as_games_are_added():
    def rows_for_each_game(games):
        player, rows = device(CountingStore()), []
        for job in (
            lambda: restore(player, with_games(games)),
            lambda: player.visit("/records"),
            lambda: restore(player, backup_of(player)),
            lambda: player.request("POST", "/games/old"),
        ):
            player.store.rows = 0
            rows.append(job().store.rows / games)
        return rows

    for few, many in zip(rows_for_each_game(40), rows_for_each_game(400), strict=True):
        assert many <= few + 0.5


def test_a_restore_that_runs_out_of_room_says_how_far_it_got_and_carries_on():
    content, store = with_games(60), SmallStore()
    store.capacity = sum(map(len, restore(device(), with_games(30)).store.items.values()))
    player = restore(device(store), content)
    assert "not all restored: storage is full" in player.text
    store.capacity *= 3
    assert "Added 35 games. Already here: 25 games" in restore(player, content).text


def test_games_are_listed_a_page_at_a_time_and_the_old_ones_go_in_one_step():
    player = restore(device(), with_games(45)).visit("/games")
    assert len(player.find("Delete game")) == 20
    assert len(player.tap("Older").tap("Older").find("Delete game")) == 5
    assert "Deleted 25 games" in player.tap("all but the latest").tap("Delete them").text
    assert len(held(player).games) == 20
    assert len({key.split("/")[1] for key in player.store.items if key.startswith("log/")}) == 20


@pytest.mark.slow
def test_any_damage_under_a_good_checksum_is_refused_or_restores():
    sections = json.loads(FROZEN)["contents"]
    outcomes = set()
    for section in sections:
        for broken in damaged({section: sections[section]}, 15):
            player = restore(device(), resealed(lambda contents, b=broken: contents.update(b)))
            outcomes.add((" is restored" in player.text, bool(player.store.items)))
            for path in ("/games", "/plan", "/packs", "/new/calories"):
                player.visit(path)
    assert outcomes == {(True, True), (False, False)}


@pytest.mark.slow
def test_any_damage_to_the_lines_under_a_good_checksum_is_refused_or_opens_safely():
    heading, *items = items_of(frozen_as_lines())
    outcomes = set()
    for at, item in enumerate(items):
        for broken in damaged(item, 12):
            player = restore(device(), sealed([heading, *items[:at], broken, *items[at + 1 :]]))
            outcomes.add(" is restored" in player.text)
            games = [f"/play/{key[5:]}" for key in player.store.items if key.startswith("head/")]
            for path in ("/", "/games", "/records", "/plan", "/packs", "/new/calories", *games):
                player.visit(path)
    assert outcomes == {True, False}


def spliced(content, chance):
    """A backup with a stretch of its bytes replaced by nothing, syntax, or its own."""
    start, source = chance.randrange(len(content)), chance.randrange(len(content))
    patches = (b"", chance.randbytes(2), content[source : source + 40], *SYNTAX)
    end = start + chance.choice((0, 0, 1, 9, len(content)))
    return content[:start] + chance.choice(patches) + content[end:]


@pytest.mark.parametrize("backup", [lambda: FROZEN, frozen_as_lines])
def test_any_damage_to_the_file_is_refused_unless_it_still_says_the_same(backup):
    chance, sound, outcomes = random.Random(0), read(backup()), set()
    for _ in range(200):
        try:
            assert read(spliced(backup(), chance), chunk=chance.choice((333, 2**20))) == sound
            outcomes.add("read")
        except Malformed:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_restore_that_does_not_fit_changes_nothing():
    store = SmallStore()
    store.capacity = 0
    player = restored(store)
    assert "was not restored: storage is full" in player.text
    assert (store.items, player.visit("/").find("Carry on")) == ({}, [])


def test_a_backup_rescues_what_full_storage_could_not_keep():
    player = restored(SmallStore())
    player.store.capacity = 0
    check_in(player.visit("/plan"), "Short sleep")
    assert len(held(player).plans[0].current[0].days) == 4


def test_delete_everything_asks_first_and_leaves_nothing_stored_or_remembered():
    player = restored(SmallStore()).visit("/settings").choose("theme", "dark")
    player.visit("/plan").tap("Play my board").tap("Start$")
    player.store.capacity = 0
    check_in(player.visit("/plan"), "Short sleep")
    assert "3 games, 1 pack, 1 plan" in player.visit("/backup").tap("Delete everything").text
    player.tap("Keep my data").tap("Delete everything").tap("Yes, delete")
    assert (player.store.items, player.page.root["data-theme"]) == ({}, "auto")
    assert "Zoë" not in player.visit("/new/years").html + player.visit("/plan").html


def test_the_browser_is_asked_to_keep_the_data_until_it_agrees():
    player = device().tap("Settings").tap("Your data")
    assert player.tap("Ask the browser").effects == [{"name": "persist"}]
    assert player.report(persisted=True).find("Ask the browser") == []
