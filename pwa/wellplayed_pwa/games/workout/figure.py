"""One jointed figure, moved between the poses of poses.toml. The floor is at y = 0."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from wellplayed_engine.workout.exercises import Place
from wellplayed_pwa.games.workout.poses import Angles, Pose, Routine, routines

Joints = tuple[complex, ...]

_BACK, _ARM, _LEG = (15, 15, 13), (16, 16), (22, 22, 7)
_SEAT_HEIGHT = 24
_FRAMES_A_BEAT = 4
_MARGIN = 11
_LEAST_WIDTH = 70


@dataclass(frozen=True)
class Figure:
    """Ready for figure.html. A frame is the SVG path of each part, from the back to the front."""

    frames: tuple[dict[str, str], ...]
    poses: tuple[dict[str, str], ...]
    """Those frames that poses.toml spells out."""
    seconds: float
    prop: str
    view_box: str
    front: bool


@lru_cache(maxsize=8)
def figure(move_id: str, place: Place = "floor") -> Figure | None:
    """None for a player's own activity."""
    if move_id not in routines():
        return None
    routine = routines()[move_id].done_in(place)
    poses = list(routine.poses)
    if routine.alternate:
        poses += [pose.other_side(front=routine.front) for pose in poses]
    bodies = [_body(pose, routine) for pose in _in_motion(poses)]
    joints = [joint for body in bodies for part in body.values() for joint in part]
    prop = _prop(routine, min(each.real for each in joints), max(each.real for each in joints))
    frames = tuple({name: _path(part) for name, part in body.items()} for body in bodies)
    return Figure(
        frames,
        frames[:-1:_FRAMES_A_BEAT],
        len(poses) * routine.beat,
        "".join(map(_path, prop)),
        _view_box([*joints, *(point for line in prop for point in line)]),
        routine.front,
    )


def _in_motion(poses: Sequence[Pose]) -> Iterator[Pose]:
    """Once round, slowing into each pose."""
    for pose, following in pairwise((*poses, poses[0])):
        for frame in range(_FRAMES_A_BEAT):
            yield pose.towards(following, (1 - math.cos(math.pi * frame / _FRAMES_A_BEAT)) / 2)
    yield poses[0]


def _bones(start: complex, angles: Angles, lengths: Sequence[int], facing: int = 1) -> Joints:
    turns = zip(map(math.radians, angles), lengths, strict=False)
    steps = (length * complex(facing * math.sin(turn), math.cos(turn)) for turn, length in turns)
    return tuple(accumulate(steps, initial=start))


def _body(pose: Pose, routine: Routine) -> dict[str, Joints]:
    *back, head = _bones(0j, pose.back, _BACK)
    seated, apart, far = routine.prop == "chair", int(routine.front), -1 if routine.front else 1
    # From the front, feet and a sitter's thighs point at the viewer.
    leg = _LEG if not routine.front else (11 if seated else _LEG[0], _LEG[1])
    body = {
        "far arm": _bones(back[-1] - 5 * apart, pose.arms[1], _ARM, far),
        "far leg": _bones(-3 * apart, pose.legs[1], leg, far),
        "near leg": _bones(3 * apart, pose.legs[0], leg),
        "trunk": tuple(back),
        "near arm": _bones(back[-1] + 5 * apart, pose.arms[0], _ARM),
    }
    if routine.front:
        body["far arm"] = body.pop("far arm")  # Drawn over the trunk, like the other.
    lowest = max(joint.imag for part in body.values() for joint in part)
    pinned = body["far leg"][2].real if routine.planted else 0
    shift = complex(pinned, _SEAT_HEIGHT if seated else lowest + pose.height)
    body["head"] = (head, head)
    return {name: tuple(joint - shift for joint in part) for name, part in body.items()}


def _prop(routine: Routine, left: float, right: float) -> list[Joints]:
    floor = (left - 6 + 6j, right + 6 + 6j)
    match routine.prop, routine.front:
        case "chair", True:
            return [floor, (-17 + 6j, -17 - 16j, 17 - 16j, 17 + 6j)]
        case "chair", False:
            return [floor, (-14 - 52j, -10 - 16j, -10 + 6j), (-10 - 16j, 13 - 16j, 13 + 6j)]
        case "treadmill", True:
            return [(-24 - 45j, -24 + 6j, 24 + 6j, 24 - 45j)]
        case "treadmill", False:
            return [(-36 + 6j, 44 + 6j, 38 - 52j, 18 - 50j)]
        case "slope", _:
            return [(44 + 12j, -36 + 12j, 44 - 5j, 38 - 58j, 24 - 56j)]
        case "wall ahead", _:
            return [(*floor, right + 6 - 95j)]
        case "wall behind", _:
            return [(left - 9 - 80j, left - 9 + 6j, floor[1])]
        case "rope", _:
            turns = (math.pi * step / 12 for step in range(13))
            return [tuple(complex(right * math.cos(t), 60 * math.sin(t) - 58) for t in turns)]
    return [floor]


def _path(points: Joints) -> str:
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _view_box(points: Sequence[complex]) -> str:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    width = max(max(xs) - min(xs), _LEAST_WIDTH) + 2 * _MARGIN
    left, top = (min(xs) + max(xs) - width) / 2, min(ys) - _MARGIN
    return f"{left:.0f} {top:.0f} {width:.0f} {max(ys) + 3 - top:.0f}"
