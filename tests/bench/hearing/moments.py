"""Moments of a game, for speech to be heard in."""

from functools import cache

from wellplayed_engine import Command, Match, Seat, Setup, calories, years
from wellplayed_engine.targets import TARGETS
from wellplayed_voice.games.calories.scenes import option_scene

FOODS = ("Oatmeal with banana", "Greek yogurt", "Blueberry pancakes", "Turkey bacon")
_SEATS = (Seat("Sam"), Seat("Robo", computer=True))


@cache
def moments():
    reds = tuple(TARGETS[f"red {number}"] for number in (3, 9, 12))

    def race(*commands, until=lambda state: True):
        match = Match(Setup("years", _SEATS, years.Settings(boards=(reds, reds))), seed=1)
        for command in commands:
            match.wait() if command is None else match.play(command)
        while not until(match.position.state):
            match.now += 300
            match.play(Command("roll", 0))
        return match

    def day(phase):
        match = Match(Setup("calories", _SEATS, calories.Settings()), seed=1)
        while (state := match.position.state).phase != phase or state.active != 0:
            waiting = state.phase in ("chosen", "shown") or not match.legal(0)
            match.wait() if waiting else match.play(match.legal(0)[0])
        return match

    aiming = (Command("go"), Command("target", 0, "black 5"), None)
    rolling = (*aiming, Command("go"))
    return {
        "years: the talk": race(),
        "years: picking": race(Command("go")),
        "years: a pause": race(*aiming),
        "years: rolling": race(*rolling),
        "years: a hit shows": race(*rolling, until=lambda state: state.players[0].hit),
        "paused": race(*rolling, Command("pause")),
        "results": race(*rolling, Command("stop")),
        "calories: to roll": day("roll"),
        "calories: a card": option_scene(["Sam", "Maria"], FOODS),
        "calories: just chosen": day("chosen"),
        "calories: the reveal": day("shown"),
    }
