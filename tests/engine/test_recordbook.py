"""What finished games add up to."""

from tests.engine.tables import ANA, BEN, Day, Years
from wellplayed_engine.game import PersonalBest, Pick
from wellplayed_engine.recordbook import DAY_MS, Best, Rate, Recordbook, Result, Rivalry, results

MONDAY = 20_822 * DAY_MS  # 4 January 2027.


def book_of(*games):
    book = Recordbook()
    for number, seats in enumerate(games):
        book.add("game", str(number), MONDAY + number, seats)
    return book


def won_by(winners, *names):
    return tuple(Result(name, name.startswith("Robo"), name in winners) for name in names)


def picked(*picks, name="Ana"):
    return Result(name, False, True, picks=tuple(Pick(*pick) for pick in picks))


def test_head_to_head_counts_the_games_that_one_won_and_the_other_did_not():
    book = book_of(
        won_by(["Ben"], "ana", "Ben"),
        won_by(["Ben"], "Ana", "Ben", "Cy"),
        won_by(["Ana", "Ben"], "Ana", "Ben"),
        won_by(["Ana"], "Ana", "Ben"),
        won_by(["Robo"], "Robo", "Robo 2"),
    )
    longest = Rivalry(("Ben", "Ana"), (2, 1))
    assert book.rivalries("game") == [longest, Rivalry(("Ben", "Cy"), (1, 0))]
    assert book.rivalries("game", won_by([], "ANA", "Ben", "Dee")) == [longest]
    assert book.rivalries("another") == []


def test_a_best_must_be_beaten_and_each_kind_has_its_own():
    scores = [("race", 90), ("sprint", 30), ("race", 80), ("race", 80), ("race", 85)]
    book = book_of(*((Result("Ana", False, True, PersonalBest(*score)),) for score in scores))
    assert book.pages["game"].bests == {
        "ana": {"race": Best(80, "2", True), "sprint": Best(30, "1", False)}
    }


def test_picks_are_counted_by_stack_and_for_the_last_twelve_weeks():
    book = Recordbook()
    for week in range(14):
        seat = picked(("Lunch/a", True), ("Lunch extra/b", False), ("Drink/c/d", week > 9))
        book.add("game", str(week), MONDAY + (7 * week + 6) * DAY_MS, (seat,))
    accuracy = book.accuracy["ana"]
    assert accuracy.by_stack == {"Lunch": Rate(14, 28), "Drink": Rate(4, 14)}
    assert [rate.percent for rate in accuracy.weeks.values()] == [33] * 8 + [67] * 4
    assert Rate().percent == 0
    assert min(accuracy.weeks) == "2027-01-18"


def test_a_missed_card_comes_back_further_apart_until_it_is_learnt():
    book, now, waits = book_of((picked(("Lunch/a", False), ("Lunch/b", True)),)), MONDAY, []
    while book.missed:
        waits.append(next(days for days in range(99) if book.to_practise(now + days * DAY_MS)))
        now += waits[-1] * DAY_MS
        assert book.to_practise(now) == ["Lunch/a"]
        for early in range(2):
            book.add("game", "id", now + early, (picked(("Lunch/a", True)),))
    assert waits == [0, 1, 3, 7, 21]


def test_anyones_miss_starts_a_card_again():
    right, wrong = picked(("Lunch/a", True)), picked(("Lunch/a", False), name="Ben")
    assert book_of((wrong,), (right,)).to_practise(MONDAY + 9) == []
    assert book_of((wrong,), (right,), (wrong, right)).to_practise(MONDAY + 9) == ["Lunch/a"]


def as_people(game):
    """Computers play it out, and people sit down in their places at the last moment."""
    state = game.play_out().state
    people = tuple(type(seat)(seat.name) for seat in state.seats)
    return type(state)(**vars(state) | {"seats": people})


def test_a_day_gives_its_score_and_every_pick():
    state = as_people(Day(computers=(ANA, BEN), mode="cards", level=1))
    ana = results(state)[ANA]
    assert ana.score == PersonalBest("cards total", state.players[ANA].total)
    assert {pick.card for pick in ana.picks} <= set(state.drawn)
    assert [pick.best for pick in ana.picks] == [
        line.text == "light" for line in state.players[ANA].notepad
    ]


def test_a_day_with_its_numbers_hidden_sets_no_best():
    assert as_people(Day(computers=(ANA, BEN), numbers_hidden=True)).personal_best(ANA) is None


def test_only_a_finished_hand_sets_a_best_in_healthy_years():
    state = as_people(Years(computers=(ANA, BEN), boards=(), sprint=True))
    [winner] = state.winners
    assert state.personal_best(winner) == PersonalBest("sprint", state.players[winner].rolls)
    assert state.personal_best(1 - winner) is None
