"""What works alike in both games: undo, pausing, handing over, teams, names and challenges."""

import pytest

from tests.engine.tables import ANA, BEN, LAST, PACK, Day, Years, seats, tie, types
from wellplayed_engine import Command, Match, Seat, Setup, calories, errors
from wellplayed_engine.errors import BadName, BadSetup, NotNow
from wellplayed_engine.referee import refusal

BOTH = pytest.mark.parametrize("table", [Day, Years])


def undoes(game, act):
    before, version = game.state, game.position.version
    act()
    assert game.state != before
    game.do("undo")
    return game.state == before and game.position.version > version + 1


def test_undo_takes_back_a_target():
    game = Years()
    game.do("go")
    assert undoes(game, lambda: game.do("target", ANA, "red 3"))
    game.refuses("nothing_to_undo", "undo")


@pytest.mark.parametrize("options", [{"dice": "real"}, {"spot_it": True}])
def test_undo_takes_back_a_call_even_a_false_one(options):
    game = Years(**options).begin()
    assert undoes(game, lambda: game.do("call", ANA))


def test_undo_takes_back_a_win_and_an_early_stop():
    game = Years(boards=(LAST, LAST)).begin()
    game.hit(ANA)
    assert undoes(game, lambda: (game.do("call", ANA), game.play_out()))
    assert undoes(game, lambda: game.do("stop"))


def test_undo_takes_back_a_real_dies_number_but_not_the_apps():
    day = Day(die="real")
    assert undoes(day, lambda: day.roll(ANA, 2))
    assert undoes(day.begin(), lambda: day.land(4))
    Day().begin().land(4).refuses("nothing_to_undo", "undo")


def test_undo_takes_back_a_tie_breaks_winner_but_not_the_choice_of_contest():
    day = tie(die="real")
    day.do("settle", value="staring")
    assert undoes(day, lambda: day.do("winner", value=BEN))
    day.do("again")
    day.do("settle", value="coin")
    day.refuses("nothing_to_undo", "undo")


def test_undo_never_crosses_a_revealed_choice():
    day = Day(die="real").begin().land(4)
    day.choose("heavy")
    day.refuses("nothing_to_undo", "undo")


def test_undo_skips_what_the_computer_decided():
    game = Years(computers=[BEN], dice="real").begin()
    game.wait_until(lambda state: state.calls == 2)
    game.do("undo")
    assert (game.state.calls, game.players[ANA].target) == (0, None)


def test_undo_gives_the_same_dice_again():
    game = Years(spot_it=True).begin()

    def rolls():
        return [game.after(250).do("roll", ANA)[0].event.dice for _ in range(8)]

    first = rolls()
    game.do("undo")
    game.resume("red 3")
    assert rolls() == first
    assert len(set(first)) > 1


def test_undo_goes_back_ten_decisions():
    game = Years()
    game.do("go")
    for target in ["black 1", "black 2"] * 6:
        game.do("target", ANA, target)
    for _ in range(10):
        game.do("undo")
    assert str(game.players[ANA].target) == "black 2"
    game.refuses("nothing_to_undo", "undo")


def test_undo_keeps_the_seats_the_pause_and_a_time_limit_as_they_are():
    game = Years().begin()
    game.do("hand_over", BEN)
    game.do("pause")
    game.do("undo")
    assert (game.state.people, game.state.paused) == ((ANA,), True)
    game.do("resume")
    game.do("limit", value=5)
    game.refuses("nothing_to_undo", "undo")


def test_undo_leaves_a_moment_before_anything_happens_by_itself():
    game = Years(auto_call=True).begin()
    game.hit(ANA)
    game.do("call", ANA)
    game.after(9000).do("undo")
    assert game.due().at == game.now + 2500


@BOTH
def test_pause_refuses_every_move_until_the_table_resumes(table):
    game = table().begin()
    game.refuses(NotNow, "resume")
    game.do("pause")
    assert (game.legal(ANA), game.legal(None)) == ([], [Command("resume")])
    game.refuses("game_paused", "roll", ANA)
    game.refuses(NotNow, "pause")
    game.do("resume")
    assert game.moves(ANA) == {"roll"}


def test_pause_stops_the_clock():
    game = Years(minutes=1).begin()
    game.after(20_000).do("pause")
    assert (game.due(), game.after(600_000).do("tick")) == (None, [])
    game.do("resume")
    assert game.due().at - game.now == 40_000


def test_pause_ends_with_a_moment_to_get_ready():
    game = Years(dice="auto", beat=250).begin()
    game.do("pause")
    game.do("resume")
    assert game.due().at == game.now + 2500


@BOTH
def test_hand_over_lets_the_computer_play_a_seat_until_it_is_taken_back(table):
    game = table().begin()
    game.refuses(NotNow, "take_back", ANA)
    game.do("hand_over", ANA)
    game.refuses(NotNow, "hand_over", ANA)
    assert game.refuses(errors.NotYourTurn, "roll", ANA) == "The computer is playing for Ana."
    assert (game.due().type, game.due().seat) == ("roll", ANA)
    game.do("take_back", ANA)
    assert (game.due(), game.moves(ANA)) == (None, {"roll"})


@BOTH
def test_hand_over_and_the_other_table_commands_end_with_the_game(table):
    game = table(computers=(ANA, BEN)).play_out()
    for command in [("take_back", ANA), ("pause",), ("join", ANA, "Zoë")]:
        game.refuses("game_over", *command)
    assert (game.due(), game.legal(None), types(game.log)[-1]) == (None, [], "won")


@BOTH
def test_join_adds_a_latecomer_to_a_team(table):
    game = table().begin()
    game.do("join", BEN, "  Zoë ")
    assert [seat.members for seat in game.state.seats] == [(), ("Ben", "Zoë")]
    game.refuses(BadName, "join", BEN, "ZOË")
    game.refuses(errors.InvalidCommand, "join", BEN, 7)


def test_only_a_member_can_be_removed_from_a_team():
    game = Years()
    game.do("join", BEN, "Zoë")
    game.refuses(errors.NotNow, "remove_member", ANA, "Zoë")
    game.do("remove_member", BEN, "Ben")
    assert game.state.up(BEN) == "Zoë of Ben"


def test_join_stops_at_forty_members():
    game = Years()
    for number in range(39):
        game.do("join", ANA, f"Runner {number}")
    assert "40 members" in game.refuses(BadName, "join", ANA, "One more")
    with pytest.raises(BadName, match="40 members"):
        Setup("years", (Seat("Reds", members=tuple(map(str, range(41)))), Seat("Ben")))


def test_challenge_gives_the_same_deal_and_dice_whoever_plays_and_however():
    def played(seed, order):
        game = Years(seed=seed, boards=(), spot_it=True).begin(None)
        for seat in order:
            game.do("roll", seat)
        return game.state.hands, sorted(game.events("rolled"), key=lambda event: event.seat)

    assert played(7, [ANA, ANA, BEN, BEN]) == played(7, [BEN, ANA, BEN, ANA])
    hands, rolls = played(7, [ANA, ANA, BEN, BEN])
    assert [roll.dice for roll in rolls[:2]] != [roll.dice for roll in rolls[2:]]
    assert hands != played(8, [])[0]


def test_challenge_gives_the_same_moves_and_cards_whatever_is_chosen():
    weak, strong = (Day(computers=(0, 1), level=level, seed=7).play_out() for level in (0, 3))
    assert weak.events("chose") != strong.events("chose")
    for kind in ("moved", "card_drawn"):
        assert weak.events(kind) == strong.events(kind)
    assert len({move.die for move in weak.events("moved") if move.seat == ANA}) > 1


@pytest.mark.parametrize("name", ["<b>", "Zoë", "李", "🏋️‍♀️", "x" * 24])
def test_names_are_kept_as_typed_but_for_their_spacing(name):
    setup = Setup("years", (Seat(f" {name}\n", members=("A \t B",)), Seat("Ben")))
    assert setup.seats[0] == Seat(name, members=("A B",))


def test_a_name_cannot_turn_round_the_text_after_it():
    assert Setup("years", (Seat("Ana\u202e"), Seat("\u2067Ben"))).seats == seats_called(
        "Ana", "Ben"
    )


def test_stored_names_that_are_blank_or_alike_open_with_a_number():
    stored = [{"name": name} for name in ("Ana\u200b", "Ana", "\u3164")]
    opened = Setup.from_data({"game": "years", "seats": stored})
    assert opened.seats == seats_called("Ana", "Ana 2", "Player 3")


def seats_called(*names):
    return tuple(map(Seat, names))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" ", "needs a name"),
        ("\u200b", "needs a name"),
        ("\u3164", "needs a name"),
        ("\u2800\u200d", "needs a name"),
        ("B\u200ben", "Two players"),
        ("Be\u200dn\ufe0f", "Two players"),
        ("x" * 25, "this one has 25"),
        ("a\x00", "cannot be shown"),
        ("\ud800", "cannot be shown"),
        ("ｂEN ", "Two players"),
    ],
)
def test_names_that_are_empty_too_long_or_taken_are_refused(name, reason):
    with pytest.raises(BadName, match=reason):
        Setup("years", (Seat("Ben"), Seat(name)))


@pytest.mark.parametrize(
    "setup",
    [
        ("chess", seats(2)),
        ("years", seats(2), calories.Settings()),
        ("years", seats(2, level=4)),
        ("calories", seats(2), calories.Settings(diet=("keto",))),
    ],
)
def test_a_set_up_that_could_not_be_saved_is_refused(setup):
    with pytest.raises(BadSetup):
        Setup(*setup)


@pytest.mark.parametrize("seat", [-1, 2, True, "0", 0.0])
@BOTH
def test_a_seat_that_is_not_at_the_table_can_do_nothing(table, seat):
    game = table().begin()
    assert game.legal(seat) == []
    assert refusal(game.position, Command("roll", seat)).code == "invalid_command"


def test_any_text_can_be_a_seed():
    assert Match(Setup("years", seats(2)), "\ud800李", PACK).position.state.hands
