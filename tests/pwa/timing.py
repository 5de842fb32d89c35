"""Timed activities, and the ways of being away from one."""

import re

DECK = [
    ["stack", "scenario", "option", "calories", "seconds"],
    ["Free Time", "The kettle is on.", "Plank", 4, 45],
    ["Free Time", "The kettle is on.", "March", 5, 45],
]


def seconds_left(player):
    return int(re.search(r'data-clock="(-?\d+)" data-bell', player.html)[1]) / 1000


def locked(player, seconds):
    player.report(hidden=True).time += seconds
    return player.report(hidden=False)


def closed(player, seconds):
    player.time += seconds
    return player.reloaded()


def in_the_menu(player, seconds):
    player.tap("Menu").time += seconds
    return player.tap("Back to the game")
