"""The rules of the games: pure Python, with no I/O, clock or global random.

A person and a computer player sit down to Healthy Years:

>>> from wellplayed_engine import Command, Match, Seat, Setup
>>> match = Match(Setup("years", (Seat("Ana"), Seat("Robo", computer=True))), seed=7)
>>> [entry.event.type for entry in match.play(Command("go"))]
['talk_ended']

`legal` lists what a seat may do, and anything else is refused with a sentence for the player:

>>> match.legal(0)[0]
Command(type='target', seat=0, value='black 1')
>>> match.play(Command("roll", seat=0))
Traceback (most recent call last):
wellplayed_engine.errors.NotNow: Rolling starts when everyone has a target.

The engine has no clock. `wait` skips to whatever falls due next, so computers can play it out:

>>> _ = match.play(Command("hand_over", seat=0))
>>> while not match.position.state.over:
...     _ = match.wait()
>>> [match.setup.seats[seat].name for seat in match.position.state.winners]
['Robo']
"""

from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import Refused
from wellplayed_engine.game import Command
from wellplayed_engine.games import Setup
from wellplayed_engine.log import Entry, Position, apply
from wellplayed_engine.match import Match
from wellplayed_engine.referee import decide, due, legal
from wellplayed_engine.saves import Save
from wellplayed_engine.seats import Seat

__all__ = ["Command", "Match", "Refused", "Seat", "Setup", "apply", "decide", "due", "legal"]
