"""What two dice can make."""

from itertools import product

from wellplayed_engine.chance import FACES, Chance, Face
from wellplayed_engine.packs.model import NUMBERS

Dice = tuple[Face, Face]
SNAKE_EYES = (1, 1)


def thrown(chance: Chance, seat: int, count: int) -> Dice:
    return chance.die("first die", seat, count), chance.die("second die", seat, count)


def hits(dice: Dice, number: int) -> bool:
    """Added or subtracted; and two ones make 13 as well as 2."""
    first, second = dice
    return number in (first + second, abs(first - second)) or (number, dice) == (13, SNAKE_EYES)


def working(dice: Dice, number: int) -> str:
    """How dice that hit make the number.

    >>> working((2, 6), 4), working((2, 6), 8), working((1, 1), 13)
    ('6 − 2 = 4', '2 + 6 = 8', 'Two ones = 13')
    """
    if number == 13:
        return "Two ones = 13"
    if sum(dice) == number:
        return f"{dice[0]} + {dice[1]} = {number}"
    return f"{max(dice)} − {min(dice)} = {number}"


WAYS = {number: sum(hits(dice, number) for dice in product(FACES, FACES)) for number in NUMBERS}
"""How many of the 36 rolls hit each number."""
