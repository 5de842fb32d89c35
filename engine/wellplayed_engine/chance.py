"""Dice and shuffles as a pure function of a seed."""

import hashlib
from collections.abc import Sequence
from typing import Annotated, TypeVar

T = TypeVar("T")
FACES = range(1, 7)
Face = Annotated[int, FACES]


class Chance:
    """Each outcome is a hash of (seed, purpose, seat, count), the same in every Python.

    Nothing is consumed, so one seat's rolls never shift another's, and rolling again after an
    undo gives the same dice. To script a test, override `below`.
    """

    def __init__(self, seed: str | int) -> None:
        self.seed = str(seed)

    def below(self, limit: int, purpose: str, seat: int, count: int) -> int:
        key = f"{self.seed}/{purpose}/{seat}/{count}".encode(errors="surrogatepass")
        digest = hashlib.sha256(key).digest()
        return int.from_bytes(digest[:8], "big") % limit

    def die(self, purpose: str, seat: int, count: int) -> int:
        return 1 + self.below(6, purpose, seat, count)

    def pick(self, items: Sequence[T], purpose: str, seat: int, count: int) -> T:
        return items[self.below(len(items), purpose, seat, count)]

    def shuffled(self, items: Sequence[T], purpose: str, count: int) -> list[T]:
        left = list(items)
        return [
            left.pop(self.below(len(left), purpose, place, count)) for place in range(len(left))
        ]
