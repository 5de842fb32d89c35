import pytest

from tests.helpers.spreadsheets import CARD_ROWS, HEADER, as_text, as_workbook, changed
from wellplayed_engine.packs import PackError, Question, read_pack
from wellplayed_engine.packs.importer.numbers import read_seconds


def ribs(file):
    """The calories read from cell F4, and the warnings."""
    pack, warnings = read_pack(file, "Mine")
    return pack.cards[1].options[0].calories, [warning.message for warning in warnings]


@pytest.mark.parametrize(
    "typed",
    [
        *("1,200", "1 200", "1\u202f200", "1'200", "1200.0", "1,200.00", "1.200,0", "1200,0"),
        *("1200 kcal", "1,200Cal", "1200 calories", "~1200", "+1200", "1.2E+03", "１２００"),
        *("5021 kJ", "5,021 kj", "5020.8 kilojoules", "'1200", "1200*", "1200¹"),
        *(
            "5021 kJ / 1200 kcal",
            "1200 kcal (5021 kJ)",
            "5021/1200",
            "1.200E+03",
            "5021kJ 1200kcal",
        ),
    ],
)
def test_a_figure_reads_however_it_is_written(typed):
    assert ribs(as_text(changed(CARD_ROWS, F4=typed))) == (1200, [])


@pytest.mark.parametrize("typed", ["80", "-80", "−80", "(80)", "80-", "'-80", "- 80 kcal"])
def test_free_time_subtracts_whichever_sign_was_typed(typed):
    pack = read_pack(as_text(changed(CARD_ROWS, F6=typed)), "Mine").pack
    assert pack.cards[2].options[0].calories == -80


@pytest.mark.parametrize("heading", ["kJ", "Energy (kJ)", "Calories [kilojoules]"])
def test_a_column_of_kilojoules_is_converted(heading):
    assert ribs(as_text(changed(CARD_ROWS, F1=heading, F4="5021"))) == (1200, [])


def test_kilojoules_may_be_named_under_the_heading():
    rows = [HEADER, ["", "", "", "", "", "kJ"], *changed(CARD_ROWS, F4="5021")[1:]]
    assert ribs(as_text(rows)) == (1200, [])


def test_calories_outrank_kilojoules():
    assert ribs(as_text(changed(CARD_ROWS, G1="kJ", G4="4000")))[0] == 1200


def test_semicolons_bring_decimal_commas_and_thousands_points():
    assert ribs(as_text(changed(CARD_ROWS, F4="1.200", F5="780,0"), ";")) == (1200, [])
    assert ribs(as_text(changed(CARD_ROWS, F4="1200,5"), ";")) == (1201, [])


@pytest.mark.parametrize(("typed", "delimiter"), [("1,200", ";"), ("1.200", ",")])
def test_among_whole_hundreds_either_mark_is_for_thousands(typed, delimiter):
    assert ribs(as_text(changed(CARD_ROWS, F4=typed), delimiter)) == (1200, [])


def test_a_mark_that_serves_for_both_decimals_and_thousands_is_asked_about():
    with pytest.raises(Question) as asked:
        ribs(as_text(changed(CARD_ROWS, F4="1,200", F5="780,5"), ";"))
    shown = {answer.value: answer.examples[0].calories for answer in asked.value.answers}
    assert shown == {".": 1200, ",": 1}


def test_three_decimals_in_a_workbooks_number_are_not_thousands():
    assert ribs(as_workbook(changed(CARD_ROWS, F4=350.125)))[0] == 350


@pytest.mark.parametrize(
    "typed", ["lots", "300-400", "1,2,3", "12 00", "inf", "#REF!", "(80", "350 g", "12%"]
)
def test_what_is_not_one_figure_is_refused(typed):
    with pytest.raises(PackError, match=r"^Row 4, column F \(calories\): “"):
        ribs(as_text(changed(CARD_ROWS, F4=typed)))


@pytest.mark.parametrize("typed", ["90", "90 s", "90.0", "1:30", "00:01:30", "1,5 min"])
def test_a_time_reads_however_it_is_written(typed):
    assert read_seconds(typed) == 90
