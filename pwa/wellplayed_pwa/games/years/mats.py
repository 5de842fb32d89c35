"""A seat's things on the table in Healthy Years, as values: drawn again only when they change."""

import functools
from dataclasses import dataclass

from markupsafe import Markup

from wellplayed_engine.dice import Dice, working
from wellplayed_engine.packs import Habit
from wellplayed_engine.targets import TARGETS, Target
from wellplayed_engine.years.state import Player
from wellplayed_pwa.core import formatting
from wellplayed_pwa.core.actions import TableCommand


@dataclass(frozen=True)
class Tableau:
    """Whose cards they are, and how they stand."""

    seat: int
    name: str
    short_name: Markup
    initials: str
    board_path: str
    cards_to_win: int
    to_go: tuple[Target, ...]
    target: Target | None

    @property
    def slots(self) -> Markup:
        """The 26 places in the two rows."""
        return _slots(self)


@dataclass(frozen=True)
class LastRoll:
    """A seat's latest roll."""

    tableau: Tableau
    dice: Dice | None
    rolls: int
    flagged: bool

    @property
    def working(self) -> str:
        """How a flagged roll makes its target."""
        target = self.tableau.target
        return working(self.dice, target.number) if self.dice and target else ""


@dataclass(frozen=True)
class Mat:
    """The pad that a player drums on, and what lies around it."""

    roll: LastRoll
    number: int
    """Counting this device's pads from 0."""
    habit: Habit
    cue: str
    press: TableCommand | None
    """What the pad sends, unless another device plays this seat."""
    call: TableCommand | None
    """The same for a separate call button, if there is one."""
    real_dice: bool
    sitting_out: bool
    turned: bool
    main: bool


# The rows seldom change, but a pause is drawn again for each line that the narrator says.
@functools.lru_cache(maxsize=32)
def _slots(tableau: Tableau) -> Markup:
    player, slots = Player(tableau.to_go), []
    for target in TARGETS.values():
        classes = {
            target.suit: True,
            "held": player.holds(target),
            "aimed": target == tableau.target,
        }
        names = " ".join(name for name, applies in classes.items() if applies)
        slots.append(Markup('<i class="{}">{}</i>').format(names, formatting.rank(target.number)))
    return Markup().join(slots)
