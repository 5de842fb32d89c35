"""A date or a code deals the same cards everywhere. What is frozen here must never change."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.engine.tables import PACK, Six
from wellplayed_engine import Seat, Setup
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.match import pack_for
from wellplayed_engine.packs.shipped import builtin
from wellplayed_engine.six import Settings, codes, days

FIRST_DECK = builtin("everyday", 1)


def dealt(pack=FIRST_DECK, seed=1, **settings):
    game = Six(1, computers=[0], pack=pack, seed=seed, **settings)
    game.play_out()
    return game.events("card_drawn")


def in_brief(drawn):
    """Each card, the order of its options, and any figure that it asks for."""
    return [
        f"{each.card.id} {''.join(str(offer.row) for offer in each.card.options)}"
        + (f" {each.aim.calories}" if each.aim else "")
        + (f" {each.nutrient}" if each.nutrient else "")
        for each in drawn
    ]


def test_a_date_deals_what_it_always_has():
    assert in_brief(dealt(builtin("everyday", 2), day=date(2026, 12, 27))) == [
        "cairo-cart 0213",
        "crudites 2103",
        "hawaii-plate 1032",
        "music-school 1302",
        "jazz-club 0123",
        "first-date 0231",
    ]


def test_a_date_finds_its_own_edition_and_from_the_third_mixes_its_questions():
    def setup(day):
        return Setup("six", (Seat("Ana"),), Settings(day=day))

    assert pack_for(setup(date(2027, 1, 7))) == builtin("everyday", 2)
    assert in_brief(dealt(pack_for(setup(day := date(2027, 1, 8))), day=day)) == [
        "athens-balcony 0213 sugar",
        "blood-donor 0123 fibre",
        "budapest-baths 2130 salt",
        "way-home 2130",
        "taipei-tea 1032 sugar",
        "mountain-bothy 1032 protein",
    ]
    for day in (date(2027, 1, 8) + timedelta(number) for number in range(63)):
        assert len({each.nutrient for each in dealt(builtin("everyday", 3), day=day)}) >= 3


def test_what_dealt_alcohol_before_the_third_edition_still_does():
    def options(edition):
        [drawn] = dealt(builtin("everyday", edition), practice=("Drink/pub-quiz",))
        return len(drawn.card.options)

    assert [options(edition) for edition in (1, 2, 3)] == [4, 4, 2]


def test_a_code_deals_what_it_always_has():
    settings, pack = codes.deal_of("squirrel mountain train", [PACK, FIRST_DECK])
    assert settings == Settings("closest", diet=("vegetarian",), deal=321)
    assert in_brief(dealt(pack, **vars(settings))) == [
        "diner-hon 32 600",
        "gym-bag 0123 220",
        "conveyor-sushi 31 900",
        "dog-stare 2031 -5",
        "home-bartender 1032 150",
        "potluck-world 23 600",
    ]


@pytest.mark.parametrize("way", [{"day": date(2028, 2, 29)}, {"deal": 5}])
def test_neither_depends_on_the_device(way):
    deck = builtin("everyday")
    ours = dealt(deck, **way)
    assert ours == dealt(deck, seed=2, recent=tuple(each.card.key for each in ours), **way)


def test_no_card_comes_twice_in_thirty_days_even_as_the_deck_changes(monkeypatch):
    monkeypatch.setitem(days.EDITIONS, date(2028, 3, 9), 3)
    last_dealt = {}
    for number in range(800):
        for key in days.cards_of(date(2026, 10, 1) + timedelta(number)):
            assert number - last_dealt.get(key, -30) >= 30, key
            last_dealt[key] = number
    days._cycles.cache_clear()


def test_a_code_holds_the_deal_and_the_settings_and_is_read_however_it_is_typed():
    for deal in range(0, 1024, 93):
        diet = ("vegetarian", "no pork", "no alcohol")[deal % 4 :]
        settings = Settings(("lightest", "closest")[deal % 2], diet=diet, deal=deal)
        typed = f" {codes.code_for(settings, PACK).title().replace(' ', ', ', 1)}. "
        renamed = replace(PACK, name="another name")
        assert codes.deal_of(typed, [FIRST_DECK, renamed]) == (settings, renamed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (codes.code_for(Settings(deal=3), PACK), "a phone with other cards"),
        ("otter lamp", "three words"),
        ("oter lamp river", "No code has the word “oter”. Is it “otter”?"),
    ],
)
def test_a_code_that_cannot_be_dealt_says_why(typed, reason):
    with pytest.raises(BadSetup, match=reason):
        codes.deal_of(typed, [FIRST_DECK])
