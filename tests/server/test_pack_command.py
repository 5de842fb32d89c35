import json
import shlex

import pytest
from click.testing import CliRunner

from tests.helpers.spreadsheets import (
    CARD_PACK,
    CARD_ROWS,
    MENU,
    UNCLEAR_MENU,
    as_text,
    as_workbook,
    changed,
)
from wellplayed_engine.packs import BUILTIN, builtin
from wellplayed_engine.serialization import to_data
from wellplayed_server.cli import main


def run(*arguments, **options):
    return CliRunner().invoke(main, ["pack", *map(str, arguments)], **options)


@pytest.mark.parametrize("name", BUILTIN)
def test_an_exported_pack_checks_out_as_the_same_pack(name, tmp_path):
    file = tmp_path / f"{name}.csv"
    file.write_bytes(run("export", name).stdout_bytes)
    checked = run("check", file, "--json")
    assert (json.loads(checked.stdout), checked.stderr) == (to_data(builtin(name)), "")


def test_check_counts_each_stack(tmp_path):
    (tmp_path / "Mine.xlsx").write_bytes(as_workbook(CARD_ROWS))
    lines = [
        " ".join(line.split()) for line in run("check", tmp_path / "Mine.xlsx").stdout.splitlines()
    ]
    assert lines == ["Mine is ready to play.", "Breakfast 1", "Dinner 1", "Free Time 1"]


def test_warnings_stay_out_of_the_json():
    checked = run("check", "-", "--json", input=as_text(changed(CARD_ROWS, G1="Notes", G2="Hm")))
    assert json.loads(checked.stdout)["cards"] == to_data(CARD_PACK.cards)
    assert (
        checked.stderr == "Warning: Column G (Notes): This column is not used, so it is left out.\n"
    )


def test_a_faulty_pack_fails_with_every_problem_and_prints_none_of_itself():
    checked = run("check", "-", "--json", input=as_text(changed(CARD_ROWS, F2="?", E5="")))
    assert (checked.exit_code, checked.stdout) == (1, "")
    places = [line.split(" (")[0] for line in checked.stderr.splitlines()[1:]]
    assert places == ["Row 2, column F", "Row 5, column E"]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["export", "nope"], "everyday"), (["check", "nope"], "No such file")]
)
def test_a_wrong_name_is_explained(arguments, cause):
    refused = run(*arguments)
    assert refused.exit_code == 2
    assert cause in refused.stderr


def test_unclear_columns_are_refused_with_the_flags_that_name_them():
    table = as_text(UNCLEAR_MENU)
    assert "--calories D" in run("check", "-", input=table).stderr
    checked = run("check", "-", "--json", "--option", "Étel", "--calories", "D", input=table)
    options = [option for card in json.loads(checked.stdout)["cards"] for option in card["options"]]
    assert ("Peanut stew", 450) in [(option["text"], option["calories"]) for option in options]


@pytest.mark.parametrize(
    ("header", "cells", "flags", "figures"),
    [
        ("Dish,Energy", "{k}", "--kilojoules", [24, 48, 72]),
        ("Dish,Energy", "{k}", "--kcal", [100, 200, 300]),
        ("Dish,Serving,kcal per 100 g", "50,{k}", "--serving-unit g", [50, 100, 150]),
        ("Dish,Serving,kcal per 100 g", "200 ml,{k}", "--per '100 g/ml'", [200, 400, 600]),
    ],
)
def test_a_question_shows_three_rows_under_the_flag_that_gives_them(header, cells, flags, figures):
    table = "\n".join([header, *(f"Dish {k},{cells.format(k=k)}" for k in (100, 200, 300))])
    asked = run("check", "-", input=table)
    shown = asked.stderr.partition(f"  {flags} ")[2].splitlines()[1:4]
    assert (asked.exit_code, [int(line.split()[-2]) for line in shown]) == (1, figures)
    (card,) = json.loads(run("check", "-", "--json", *shlex.split(flags), input=table).stdout)[
        "cards"
    ]
    assert [option["calories"] for option in card["options"]] == figures


def test_each_category_s_stack_is_shown_and_can_be_changed_or_dropped():
    checked = run("check", "-", input=as_text(MENU))
    assert (checked.stdout.splitlines()[-1], checked.stderr) == ("  Soups: Lunch", "")
    flags = ["--stack", "soups=dinner", "--stack", "Breakfast="]
    cards = json.loads(run("check", "-", "--json", *flags, input=as_text(MENU)).stdout)["cards"]
    assert [card["stack"] for card in cards] == ["Dinner"]
    assert "no category “Pies”" in run("check", "-", "--stack", "Pies=", input=as_text(MENU)).stderr
    assert run("check", "-", "--stack", "Soups=Tea", input=as_text(MENU)).exit_code == 2
