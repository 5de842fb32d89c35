"""Seeded damage to parsed JSON, for the readers of stored formats."""

import copy
import random

JUNK = (None, True, -1, 0, 1, 7, 99, 10**30, 1.5, "", "x", "\ud800", [], [None], {}, {"a": 1})


def damaged(data, count):
    """Copies of `data`, each with one value replaced or removed."""
    chance, paths = random.Random(0), list(_paths(data))
    for _ in range(count):
        yield damage(data, chance, paths)


def damage(data, chance, paths=()):
    """One such copy."""
    if not (paths := paths or list(_paths(data))):
        return chance.choice(JUNK)
    *route, last = chance.choice(paths)
    broken = parent = copy.copy(data)
    for key in route:
        parent[key] = copy.copy(parent[key])
        parent = parent[key]
    if chance.random() < 0.2:
        del parent[last]
    else:
        parent[last] = chance.choice(JUNK)
    return broken


def _paths(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from _paths(data[key], (*path, key))
