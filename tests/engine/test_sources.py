import pytest

from wellplayed_engine.packs.sources import describe_source


def test_a_food_is_named_with_its_data_set_and_weight():
    assert describe_source("fndds:92101900*480") == "USDA FNDDS 92101900, Coffee, Latte: 480 g"


def test_an_activity_is_named_with_its_minutes():
    assert describe_source("met:17165*0.75") == (
        "Compendium of Physical Activities 17165, Walking the dog: 0.75 min"
    )


@pytest.mark.parametrize(
    "source",
    [
        "fndds:51166000*60+91402000*20",
        "fndds:51166000*60+fndds:91402000*20",
        " FNDDS: 51166000 * 60 + 91402000 * 20 ",
    ],
)
def test_every_part_of_a_dish_is_named(source):
    assert describe_source(source) == "USDA FNDDS 51166000, Croissant: 60 g + 91402000, Jam: 20 g"


def test_a_code_that_no_built_in_card_uses_keeps_its_number_and_amount():
    assert describe_source("fndds:23340100*85") == "USDA FNDDS 23340100: 85 g"


@pytest.mark.parametrize(
    "source",
    ["", "Gran's recipe", "label: 2 * 90", "fndds:", "fndds:92101900", "met:17165*30+the dog"],
)
def test_any_other_text_comes_back_as_typed(source):
    assert describe_source(source) == source
