"""Packs: the cards and habits that the games are played with.

>>> cells = '''stack,scenario,serving,option,calories
... Snack,The vending machine hums.,1 oz (28 g),Pretzels,110
... ,,,Peanuts,690 kJ'''
>>> [option.calories for option in read_pack(cells, "Office").pack.cards[0].options]
[110, 165]
"""

from wellplayed_engine.packs.checks import pack_from_data
from wellplayed_engine.packs.model import Card, Habit, Option, Pack
from wellplayed_engine.packs.problems import PackError, Problem
from wellplayed_engine.packs.reader import Hints, Question, Reading, read_pack
from wellplayed_engine.packs.shipped import BUILTIN, builtin
from wellplayed_engine.packs.writer import to_csv

__all__ = ["Hints", "PackError", "Question", "pack_from_data", "read_pack", "to_csv"]
