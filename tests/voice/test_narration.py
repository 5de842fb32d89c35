import random
import re
from dataclasses import replace

import pytest

from tests.engine.tables import ANA, BEN, LAST, Day, Years, pack_with, seats, tie
from tests.voice.listening import Speaker, menu_of
from wellplayed_engine import Command, Match, Setup, calories, years
from wellplayed_engine.calories.contests import METHODS
from wellplayed_engine.packs import Option
from wellplayed_voice.games.calories.script import TEXTS
from wellplayed_voice.hearing.outcomes import AppCommand
from wellplayed_voice.hearing.words import spelled
from wellplayed_voice.narration import Style, script_for


def script(match, **style):
    return script_for(match.position, match.pack, Style(**style))


def told(match, entries, **style):
    return script(match, **style).news(entries)


def at_a_card(**options):
    day = Day(**options).begin()
    day.roll(ANA, 1)
    return day, day.do("next")


def others(day):
    return [offer.text for offer in day.state.card.options if offer is not day.state.chosen]


def test_a_card_is_read_with_its_scenario_serving_and_options():
    day, entries = at_a_card()
    card = day.state.card
    assert told(day, entries) == [
        "A Breakfast card for Ana.",
        f"{card.scenario}.",
        "Each is 1 cup (240 millilitres).",
        *(f"Option {n}: {offer.text}." for n, offer in enumerate(card.options, 1)),
    ]
    assert len(told(day, entries, brief=True, whole=False)) == 1 + len(card.options)
    assert script(day).prompt() == ["Ana, which has the fewest calories?"]


def test_c5_no_calories_are_spoken_until_the_choice_is_final():
    day, entries = at_a_card()
    lines = [*told(day, entries), *script(day).status(day.now)]
    entries = day.do("choose", ANA, day.number_of("heavy"))
    lines += [*told(day, entries), *script(day).status(day.now)]
    assert f"Ana takes option {day.state.choice}, heavy." in lines
    assert not re.search("100|250|700", " ".join(lines))


@pytest.mark.parametrize("brief", [False, True])
def test_c7_the_choice_then_the_total_then_the_other_options(brief):
    day = Day(mode="cards").begin()
    day.answer("heavy")
    day.answer()
    lines = told(day, day.choose("middle"), brief=brief)
    assert lines[:2] == ["middle: 250 calories.", "Ana has 950 calories."]
    figures = {"light": "100", "heavy": "700"}
    assert [re.findall(r"light|heavy|\d+", line) for line in lines[2:]] == [
        [text, figures[text]] for text in others(day)
    ]


def test_kilojoules_and_the_choice_score():
    day, _ = at_a_card(scoring="choice")
    lines = told(day, day.choose("middle"), kilojoules=True)
    assert lines[:2] == [
        "middle: 1,046 kilojoules.",
        "Ana is 628 kilojoules above the lowest options.",
    ]


def test_hidden_numbers_are_only_compared():
    day, _ = at_a_card(numbers_hidden=True)
    lines = told(day, day.choose("middle"))
    assert sorted(lines) == ["heavy had more calories.", "light had fewer calories."]
    assert script(day).status(0)[0].startswith("Ben is first.")


def test_an_activity_has_its_versions_and_a_countdown():
    day = Day().begin().turns(6, 1).land(2)
    assert told(day, day.choose("plank"))[0] == "plank: minus 4 calories."
    assert script(day, listening=True).prompt() == [
        "Now do it: plank, for 30 seconds.",
        "Seated: seated hold.",
        "Gentle: wall plank.",
        "Say “begin”, “seated” or “gentle”.",
    ]
    assert told(day, day.do("begin", ANA, "gentle")) == ["wall plank, for 30 seconds. Go!"]
    cues = [(cue.at - day.now, cue.text) for cue in script(day).cues()]
    assert cues == [(20_000, "Ten seconds."), (28_000, "Three, two, one.")]
    day.wait()
    assert script(day, listening=True).prompt() == ["Time is up.", "Say “done”."]


@pytest.mark.parametrize("method", METHODS)
def test_every_tie_breaker_is_announced(method):
    day = tie()
    assert script(day).prompt()[0] == "Ana and Ben are tied."
    assert told(day, day.do("settle", None, method))[0] == TEXTS[method]


def test_a_hidden_pick_is_not_spoken_until_all_are_in():
    day = tie()
    day.do("settle", None, "rock-paper-scissors")
    assert told(day, day.do("pick", ANA, "paper")) == ["Ana has picked."]
    lines = told(day, day.do("pick", BEN, "rock"), brief=True)
    assert lines[:4] == ["Ben has picked.", "Ana has paper.", "Ben has rock.", "Ana wins!"]


def test_a_team_member_is_named_in_turn():
    day = Day(mode="cards")
    day.do("join", ANA, "Uma")
    assert script(day.begin()).prompt() == ["Ana, which has the fewest calories?"]
    day.answer()
    day.answer()
    assert script(day).prompt() == ["Uma of Ana, which has the fewest calories?"]


def test_rolls_pass_in_silence_until_one_hits():
    game = Years().begin()
    missed = game.roll(ANA, 6, 6)
    assert (told(game, missed), script(game).prompt()) == ([], [])
    assert told(game, missed, every_roll=True) == ["6 and 6."]
    game.hit(BEN)
    assert script(game, listening=True).prompt() == ["Ben, a hit!", "Say “got it”."]


def test_spotting_alone_reads_the_dice_and_never_gives_the_hit_away():
    game = Years(computers=[BEN], spot_it=True).begin()
    assert told(game, game.roll(ANA, 1, 3)) == ["1 and 3."]
    assert script(game).prompt() == []


def test_a_score_then_the_exercise_then_the_fact():
    game = Years(workout=45).begin()
    entries = game.score(ANA)
    exercise = game.state.exercise
    assert told(game, entries) == [
        "Ana gains black 4: Do black 4. 6 to go.",
        f"{exercise.text}, for 45 seconds. Go!",
        f"Seated: {exercise.seated}.",
        f"Gentle: {exercise.gentle}.",
        "About black 4.",
    ]
    assert [(cue.at - game.now, cue.text) for cue in script(game).cues()] == [
        (22_500, "Halfway."),
        (35_000, "Ten seconds."),
        (43_000, "Three, two, one."),
        (45_000, "And rest."),
    ]


def test_a_computer_keeps_its_target_to_itself_until_the_people_have_theirs():
    game = Years(computers=[BEN])
    game.do("go")
    assert told(game, game.wait()) == []
    assert told(game, game.do("target", ANA, "red 12")) == [
        "Ana is going for red queen: Do red 12.",
        "Ben is going for black ace.",
    ]


def test_status_is_the_whole_position():
    game = Years(computers=[BEN], minutes=5).begin()
    game.roll(ANA, 6, 6)
    assert script(game, brief=True).status(90_000) == [
        "Ana has 7 cards to go.",
        "Ben has 7 cards to go.",
        "The clock has 3 minutes and 30 seconds left.",
        "Ana can go for black ace, 2, 4 or king; or red 3, 4 or queen.",
        "Ana has rolled 6 and 6.",
        "Ana is going for black 4: Do black 4.",
        "Ben is going for black ace.",
    ]


def test_a_shared_win():
    game = Years(boards=(LAST, LAST)).begin()
    game.hit(BEN)
    game.score(ANA)
    assert told(game, game.wait()) == ["Ana and Ben share the win!"]


def test_braces_in_a_name_stay_text():
    day = Day()
    assert told(day, day.do("join", ANA, "{name.x}")) == ["{name.x} joins Ana."]


SETUPS = [
    Setup("calories", seats(3, [2]), calories.Settings()),
    Setup("calories", seats(2), calories.Settings(die="real", laps=2, numbers_hidden=True)),
    Setup("calories", seats(2, [0]), calories.Settings(mode="cards")),
    Setup("years", seats(2, [1]), years.Settings(dice="auto", sprint=True, workout=20)),
    Setup("years", seats(3), years.Settings(dice="real", sprint=True)),
    Setup("years", seats(6, [0, 1]), years.Settings(dice="auto", sprint=True, auto_target=True)),
]


@pytest.mark.parametrize("setup", SETUPS)
def test_a_game_that_waits_says_so_and_what_it_suggests_is_obeyed(setup):
    match, chance = Match(setup, seed=3), random.Random(3)
    entries, lines = match.log, []
    while True:
        narration = script(match, listening=True)
        lines += [*narration.news(entries), *narration.status(match.now)]
        if match.position.state.over:
            break
        prompt = " ".join(narration.prompt())
        if match.due():
            entries = match.wait()
            continue
        assert prompt or (setup.game, match.position.state.phase) == ("years", "rolling")
        heard = [
            Speaker(menu_of(match)).means(" ".join(spelled(phrase)))
            for phrase in re.findall("“(.+?)”", prompt)
        ]
        assert not heard or any(isinstance(each, Command | AppCommand) for each in heard), prompt
        seats_and_table = (None, *match.position.state.people)
        moves = [move for seat in seats_and_table for move in match.legal(seat)]
        entries = match.play(chance.choice(moves or [Command("tick")]))
    assert any("win" in line for line in lines[-20:])
    assert [line for line in lines if re.search(r"[{}]|  |\.\.| \.|^\W*$", line)] == []
    if getattr(setup.settings, "numbers_hidden", False):
        assert [line for line in lines if re.search(r"\d (calorie|kilojoule)", line)] == []


QUESTIONS = [
    "status",
    "lead",
    "needs",
    "target",
    "time",
    "total",
    "place",
    "explain",
    "more",
    "hint",
    "options",
    "nonsense",
]


@pytest.mark.parametrize("setup", SETUPS)
def test_every_question_has_an_answer_throughout_and_none_gives_a_figure_away(setup):
    match, chance = Match(setup, seed=4), random.Random(4)
    for step in range(10_000):
        state = match.position.state
        if step % 7 == 0 or state.over:
            host = script(match, whole=False)
            answers = [host.answer(question, None, None, match.now) for question in QUESTIONS]
            assert all(answers)
            if state.phase == "card":
                assert not re.search(r"\d", " ".join(answers[QUESTIONS.index("hint")]))
        if state.over:
            return
        moves = [move for seat in (None, *state.people) for move in match.legal(seat)]
        match.wait() if match.due() else match.play(chance.choice(moves))
    raise AssertionError("the game never ended")


@pytest.mark.parametrize(
    ("question", "about", "answer"),
    [
        ("lead", None, "You're ahead, and need 6 more."),
        (
            "needs",
            None,
            "You have 6 cards to go. You can go for black ace, 2 or king; or red 3, 4 or queen."
            " The easiest to roll for: do black 1, do black 2, quit do red 3 and quit do red 4.",
        ),
        ("target", None, "You are going for red 3: Do red 3."),
        ("time", None, "The clock has 4 minutes left."),
        ("explain", "black 7", "Black 7: Do black 7. About black 7."),
        ("more", None, "Black 4: Do black 4. About black 4."),
        ("hint", None, "Add or subtract the dice to make red 3. That is 8 rolls in 36."),
    ],
)
def test_a_question_gets_its_own_short_answer(question, about, answer):
    game = Years(computers=[BEN], minutes=5).begin()
    game.score(ANA)
    game.do("target", ANA, "red 3")
    assert " ".join(script(game, whole=False).answer(question, about, None, 60_000)) == answer


def test_a_target_is_said_back_by_name_and_undoing_it_only_asks_again():
    game = Years(computers=[BEN])
    game.do("go")
    assert told(game, game.do("target", ANA, "black 4"), whole=False) == ["Do black 4."]
    assert told(game, game.do("undo"), whole=False) == []
    assert script(game, whole=False).prompt() == ["Do black 1, or do black 2?"]


def hosted(game, entries):
    return told(game, entries, whole=False)


def against_the_computer():
    day = Day(mode="cards", computers=[BEN], level=3)
    day.roll(ANA, 6)
    day.chance.queue.append(1)
    return day.wait_until(lambda state: state.card)


def test_a_host_gives_the_figure_and_the_one_comparison_that_matters():
    day = against_the_computer()
    assert hosted(day, day.choose("heavy")) == [
        "That's 700 calories.",
        "light would have saved 600.",
    ]


def test_a_computers_turn_is_one_line_and_totals_come_only_with_a_new_leader():
    day = against_the_computer()
    rounds = []
    for _ in range(2):
        day.choose("heavy")
        lines = hosted(day, day.do("next"))
        while day.state.phase != "shown":
            lines += hosted(day, day.wait())
        rounds.append(lines)
        day.wait()
    assert rounds == [
        ["Ben goes for light: 100 calories.", "Ben leads, 100 to 700."],
        ["Ben has light: 100 calories."],
    ]


def test_a_computers_card_gets_no_line_unless_the_race_changes():
    game = Years().begin()
    game.hit(BEN)
    game.after(250).hit(ANA)
    game.do("hand_over", BEN)
    assert hosted(game, game.do("call", ANA)) == [
        "A new habit: Do black 4.",
        "About black 4.",
    ]


@pytest.mark.parametrize(("kilojoules", "size"), [(False, "8 ounces"), (True, "227 grams")])
def test_the_serving_is_said_in_the_players_own_units(kilojoules, size):
    day, entries = at_a_card()
    [drawn] = [entry for entry in entries if entry.event.type == "card_drawn"]
    card = replace(drawn.event.card, serving="8 oz · 227 g")
    news = [replace(drawn, event=replace(drawn.event, card=card))]
    assert f"Each is {size}." in told(day, news, whole=False, kilojoules=kilojoules)


def test_a_near_miss_is_called_one():
    pack = pack_with("Breakfast", (Option("jam", 95), Option("honey", 100)))
    day = Day(mode="cards", pack=pack).begin()
    assert hosted(day, day.choose("honey"))[1] == "jam just beats it, at 95."


def test_doing_nothing_takes_nothing_off():
    day = Day().begin().turns(6, 1).land(2)
    assert hosted(day, day.choose("heavy"))[0] == "Nothing off."
