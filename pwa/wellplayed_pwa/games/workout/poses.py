"""Reads poses.toml: the directions of the figure's bones in each move."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from wellplayed_engine.workout.exercises import Place

Angles = tuple[float, ...]


@dataclass(frozen=True)
class Pose:
    back: Angles
    arms: tuple[Angles, ...]
    """The near one, then the far one."""
    legs: tuple[Angles, ...]
    height: float = 0

    @classmethod
    def read(cls, text: str) -> "Pose":
        back, arms, legs, *height = text.split("/")
        lower, *higher = _angles(back)
        whole_back = (lower, *higher, *(higher or [lower])[-1:] * 2)[:3]
        return cls(whole_back, _pair(arms), _legs(legs), *map(float, height))

    def other_side(self, *, front: bool) -> "Pose":
        back = tuple(-angle for angle in self.back) if front else self.back
        return Pose(back, self.arms[::-1], self.legs[::-1], self.height)

    def towards(self, other: "Pose", part: float) -> "Pose":
        """Each bone turns the shorter way."""

        def turned(start: Angles, end: Angles) -> Angles:
            pairs = zip(start, end, strict=True)
            return tuple(a + part * ((b - a + 180) % 360 - 180) for a, b in pairs)

        arms, legs = map(turned, self.arms, other.arms), map(turned, self.legs, other.legs)
        height = self.height + part * (other.height - self.height)
        return Pose(turned(self.back, other.back), tuple(arms), tuple(legs), height)


@dataclass(frozen=True)
class Routine:
    """One entry of poses.toml, which explains the fields."""

    poses: Sequence[Pose]
    beat: float = 0.9
    front: bool = False
    alternate: bool = False
    planted: bool = False
    prop: str = ""

    def done_in(self, place: Place) -> "Routine":
        """A move of the upper body, as it is done on a chair or a treadmill."""
        if self.prop or place not in ("seated", "treadmill"):
            return self
        walking = "4 4" if self.front else "12 10, -8 -14"
        prop, legs = ("chair", "80 0") if place == "seated" else ("treadmill", walking)
        poses = [replace(pose, legs=_legs(legs)) for pose in self.poses]
        return replace(self, poses=poses, planted=False, prop=prop)


@cache
def routines() -> dict[str, Routine]:
    entries = tomllib.loads(files(__package__).joinpath("poses.toml").read_text("utf-8"))
    return {
        move: Routine(**entry | {"poses": [Pose.read(text) for text in entry["poses"]]})
        for move, entry in entries.items()
    }


def _angles(text: str) -> Angles:
    return tuple(map(float, text.split()))


def _pair(text: str) -> tuple[Angles, ...]:
    limbs = text.split(",")
    return _angles(limbs[0]), _angles(limbs[-1])


def _legs(text: str) -> tuple[Angles, ...]:
    """Unless it is given, a foot is flat under an upright shin, and otherwise square to it."""
    return tuple((*leg, 90 if abs(leg[1]) <= 40 else leg[1] + 90)[:3] for leg in _pair(text))
