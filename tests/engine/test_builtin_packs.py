"""The built-in content, checked against the published data in `data/`."""

import re
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction
from itertools import combinations, permutations
from math import floor
from statistics import fmean, median

import pytest

from tests.engine.published import ACTIVITIES, FOODS, PORTIONS, amount, parts
from tests.engine.takeaways import verdicts
from wellplayed_engine.cards import as_played
from wellplayed_engine.packs import builtin
from wellplayed_engine.packs.model import DIETS, FREE_TIME
from wellplayed_engine.packs.sources import describe_source
from wellplayed_engine.packs.why import named_in
from wellplayed_engine.simulation import simulate

DECK, HABITS = builtin("everyday"), builtin("habits").habits
FOOD_CARDS = [card for card in DECK.cards if card.stack != FREE_TIME]
FOOD_OPTIONS = [option for card in FOOD_CARDS for option in card.options]
FREE_TIME_CARDS = list(DECK.stacks[FREE_TIME].values())
BREAKS = [card for card in FREE_TIME_CARDS if card.serving == "A short break"]
PLANS = [card for card in FREE_TIME_CARDS if card not in BREAKS]

# For each stack: the fewest cards, the mean calories to aim for, and the most grams in a serving.
AIMS = {
    "Breakfast": (60, 390, 310),
    "Lunch": (60, 530, 425),
    "Dinner": (60, 600, 425),
    "Breakfast extra": (38, 115, 255),
    "Lunch extra": (38, 135, 375),
    "Dinner extra": (38, 140, 225),
    "Snack": (56, 190, 140),
    "Drink": (50, 140, 375),
    FREE_TIME: (70, -80, 0),
}
# The most grams that anyone is served of one food, by how "USDA category: description" begins.
HELPINGS = {
    "Butter|Margarine|Mayonnaise": 28,
    "Candy|Popcorn|Cookies|Potato chips|Dried fruits|Bacon|Ready-to-eat cereal": 75,
    "Nuts": 85,
    "Cheese: Cheese,": 100,
    "Rolls and buns|Bagels|Sausages|Yeast breads: Bread": 140,
    "Cakes and pies|Cold cuts|.*souffle|.*Pork, belly": 170,
    "Beef, excludes ground|Pork:|Fish:|Shellfish|Lamb": 210,
}
# Words in an option, or in the USDA's description of it, that call for a tag.
TELLTALES = {
    "meat": "meat|beef|chicken|turkey|lamb|duck(?! egg)|steak|sausages?|hot dog(?! bun)|gyro",
    "pork": "pork|ham|bacon|pepperoni|salami|chorizo|bologna|gelatin|marshmallows?|gummy",
    "fish": "fish|tuna|salmon|shrimp|crab|lobster|clam|eel|seafood|caesar|pad thai|ceviche",
    "alcohol": "beer|wine|rum|gin|whiskey|liqueur|hard cider|hard seltzer|martini|mojito",
}
EXCUSES = {
    "meat": "meatless|no meat|vegetarian|crab meat",
    "pork": "meatless|turkey bacon",
    "fish": "meatless",
    "alcohol": "nonalcoholic|root beer",
}


def mentions(text, pattern):
    return re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE) is not None


def rounded(value):
    return floor(value + Fraction(1, 2))


def calories(card):
    return [option.calories for option in card.options]


def test_every_food_figure_follows_from_the_usda_data():
    for option in FOOD_OPTIONS:
        energy = sum(
            Fraction(FOODS[code]["kcal_per_100g"]) * grams / 100
            for code, grams in parts(option, "fndds")
        )
        assert option.calories == rounded(energy), option


def test_every_activity_figure_is_the_energy_above_rest_for_70_kg():
    for card in FREE_TIME_CARDS:
        for option in card.options:
            ((code, minutes),) = parts(option, "met")
            energy = (Fraction(ACTIVITIES[code]["met"]) - 1) * 70 * minutes / 60
            assert option.calories == -rounded(energy), option


def test_every_food_option_is_the_serving_that_its_card_prints():
    for card in FOOD_CARDS:
        us, unit, metric = re.fullmatch(r"(\S+) (oz|fl oz) · (\d+) (?:g|ml)", card.serving).groups()
        assert card.serving.endswith(" g" if unit == "oz" else " ml"), card
        assert int(metric) == pytest.approx(float(us) * (28.35 if unit == "oz" else 29.57), 0.03)
        assert unit == "fl oz" or card.stack != "Drink", card
        for option in card.options:
            served = parts(option, "fndds")
            if unit == "oz":
                assert sum(grams for _, grams in served) == int(metric), option
            else:
                ounces = sum(grams / Fraction(PORTIONS[code]["grams"]) for code, grams in served)
                assert ounces == Fraction(us), option


def test_every_option_is_an_amount_that_a_person_would_be_served():
    for card in FOOD_CARDS:
        for option in card.options:
            assert option.calories <= 1000, option
            assert amount(option, "weight") <= AIMS[card.stack][2], option
            for code, grams in parts(option, "fndds"):
                food = f"{FOODS[code]['wweia_category']}: {FOODS[code]['description']}"
                limits = (most for kind, most in HELPINGS.items() if re.match(kind, food))
                assert grams <= min(limits, default=grams), option


@pytest.mark.parametrize("diet", [(), *((each,) for each in DIETS)])
def test_the_best_option_is_a_tenth_clear_of_the_next_whatever_the_diet(diet):
    for card in as_played(DECK, diet).cards:
        best, second, *_ = sorted(calories(card))
        assert second - best >= 0.1 * max(abs(best), abs(second)), card


def test_every_card_has_its_own_takeaway_of_one_line_that_speaks_of_the_answer():
    assert len({card.why for card in DECK.cards}) == len(DECK.cards)
    for card in DECK.cards:
        assert re.fullmatch(r"[^\d\n]{40,130}\.", card.why), card
        best = calories(card).index(min(calories(card)))
        assert best in {row for _, row in named_in(card.why, card)}, card


def test_every_takeaway_makes_a_claim_and_all_its_claims_are_true():
    for card in DECK.cards:
        claims = list(verdicts(card))
        assert claims, card
        assert [claim for claim, true in claims if not true] == [], card


@pytest.mark.parametrize(
    "why",
    [
        "Pancakes have the most protein.",
        "Bacon has twice the calories of yogurt.",
        "The croissant has more fat than the eggs.",
        "Yogurt has no sugar.",
        "Pancakes hold ten teaspoons of sugar.",
        "Bacon is mostly sugar.",
        "Something has the fewest calories.",
        "Yogurt has less salt.",
    ],
)
def test_a_false_or_unreadable_claim_is_caught(why):
    card = replace(DECK.stacks["Breakfast"]["hotel-buffet"], why=why)
    assert [true for _, true in verdicts(card)] == [False]


def test_where_nuts_lose_the_takeaway_speaks_up_for_them():
    for card in FOOD_CARDS:
        worst = max(card.options, key=lambda option: option.calories)
        [(code, _), *others] = parts(worst, "fndds")
        nuts = FOODS[code]["wweia_category"] == "Nuts and seeds"
        if nuts and not others and not mentions(worst.text, "coconut|chocolate"):
            assert mentions(card.why, "better|good|unsaturated|most protein"), card


def test_where_sweets_or_alcohol_win_the_takeaway_has_a_warning():
    for card in FOOD_CARDS:
        best = min(card.options, key=lambda option: option.calories)
        category = FOODS[parts(best, "fndds")[0][0]]["wweia_category"]
        if mentions(category, "candy|soft drinks|jams|sorbets|beer|wine|liquor"):
            assert mentions(card.why, "but|though|only|even"), card


def test_where_alcohol_beats_a_soft_drink_the_takeaway_says_that_it_is_no_healthier():
    for card in DECK.stacks["Drink"].values():
        ranked = sorted(card.options, key=lambda option: option.calories)
        alcoholic = ["alcohol" in option.tags for option in ranked]
        if alcoholic != sorted(alcoholic):
            assert mentions(card.why, "healthier"), card


def test_every_plan_for_later_takes_the_time_that_its_card_prints():
    for card in PLANS:
        for option in card.options:
            ((_, minutes),) = parts(option, "met")
            assert (card.serving, option.right_now) == (f"{minutes} min", False), option


def test_a_right_now_option_is_credited_for_just_the_time_that_it_takes():
    for option in (option for card in BREAKS for option in card.options if option.right_now):
        ((_, minutes),) = parts(option, "met")
        assert 30 <= minutes * 60 <= 180, option
        assert option.seconds in (None, minutes * 60), option
        assert not re.search(r"\d|second|minute", option.text), option


def test_a_short_break_rewards_moving_and_suits_a_treadmill_or_a_rest():
    assert len(BREAKS) == pytest.approx(len(PLANS), abs=4)
    for card in BREAKS:
        moving = [option for option in card.options if option.right_now]
        assert min(card.options, key=lambda option: option.calories) in moving, card
        assert len(moving) < len(card.options), card
        assert all(option.seated and option.gentle for option in moving), card
        assert any(mentions(option.gentle, "walk|walking") for option in moving), card


def test_the_extract_holds_just_the_rows_used_and_the_review_names_each():
    used = set()
    for card in (*DECK.cards, *builtin("everyday", 2).cards):
        data_set, rows = ("met", ACTIVITIES) if card.stack == FREE_TIME else ("fndds", FOODS)
        for option in card.options:
            for code, _ in parts(option, data_set):
                used.add(code)
                name = re.sub(r" *\(Taylor Code.*?\)", "", rows[code]["description"])
                assert f"{code}, {name}:" in describe_source(option.source)
    assert used == FOODS.keys() | ACTIVITIES.keys()


@pytest.mark.parametrize("stack", AIMS)
def test_a_stack_has_its_size_and_mean_and_mostly_survives_every_diet(stack):
    cards, (fewest, mean, _) = DECK.stacks[stack].values(), AIMS[stack]
    banned = set().union(*DIETS.values())
    kept = [card for card in cards if sum(banned.isdisjoint(o.tags) for o in card.options) >= 2]
    assert len(cards) >= fewest
    assert fmean(fmean(calories(card)) for card in cards) == pytest.approx(mean, rel=0.1)
    assert len(kept) >= 0.75 * len(cards)


def test_food_options_spread_about_a_third_either_side_of_their_card():
    spreads = [(max(each) - min(each)) / 2 / fmean(each) for each in map(calories, FOOD_CARDS)]
    assert 0.25 <= median(spreads) <= 0.4


def test_picking_the_salad_is_no_strategy():
    lightest = [
        option.calories == min(calories(card))
        for card in FOOD_CARDS
        for option in card.options
        if mentions(option.text, "salad|vegetable|veggie|vegetarian|meatless")
    ]
    assert 0.1 < fmean(lightest) < 0.4


@pytest.mark.slow
def test_a_random_day_is_an_ordinary_day_and_knowledge_wins():
    assert 1700 <= simulate("calories", [0, 0], 100, 0).means["total"] <= 2100
    assert simulate("calories", [3, 0], 200, 0).wins[0] >= 0.85 * 200


def test_a_card_is_short_and_offers_three_or_four_choices_with_no_tie():
    for card in DECK.cards:
        assert len(card.scenario) <= 110, card
        assert len(card.options) in (3, 4), card
        assert len(set(calories(card))) == len(card.options), card
        assert all(len(option.text) <= 34 for option in card.options), card


def test_no_two_cards_are_nearly_the_same():
    def codes(card):
        return {re.sub(r"\*[\d.]+", "", option.source) for option in card.options}

    prints = [(card, card.scenario.lower().split(), codes(card)) for card in DECK.cards]
    for (one, words, sources), (other, other_words, other_sources) in combinations(prints, 2):
        assert one.id != other.id
        # Short breaks share a small set of exercises, so only the whole set must differ.
        if one.serving == "A short break":
            assert {o.text for o in one.options} != {o.text for o in other.options}
        else:
            assert len(sources & other_sources) <= 2, (one, other)
        if len(set(words) & set(other_words)) > 3:
            assert SequenceMatcher(None, words, other_words).ratio() < 0.6, (one, other)


@pytest.mark.parametrize("tag", TELLTALES)
def test_an_option_that_names_an_ingredient_carries_its_tag(tag):
    for option in FOOD_OPTIONS:
        text = f"{option.text} {describe_source(option.source)}"
        if mentions(text, TELLTALES[tag]) and not mentions(text, EXCUSES[tag]):
            assert tag in option.tags, option


def test_pork_is_also_meat():
    assert all("meat" in option.tags for option in FOOD_OPTIONS if "pork" in option.tags)


def test_a_spoken_name_fits_only_its_own_option():
    for card in DECK.cards:
        for option, rival in permutations(card.options, 2):
            assert len(option.say) in (1, 2), option
            for name in option.say:
                assert re.fullmatch(r"[a-z']+( [a-z']+){0,2}", name), option
                assert not mentions(" / ".join([rival.text, *rival.say]), name), (option, rival)


def test_there_are_thirteen_habits_of_each_colour_each_with_a_sourced_fact():
    assert Counter(habit.colour for habit in HABITS) == {"black": 13, "red": 13}
    assert len({habit.action for habit in HABITS}) == 26
    for habit in HABITS:
        assert len(habit.action) <= 20, habit
        assert mentions(habit.fact, "linked to|trials?|guideline"), habit
        assert re.search(r"(19|20)\d\d$", habit.source), habit
        assert habit.question.endswith("?"), habit
