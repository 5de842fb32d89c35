"""Changes to a class. Each gives settings whose blocks are the instructor's own, or BadSetup."""

from dataclasses import replace

from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.game import replaced
from wellplayed_engine.text import tidy
from wellplayed_engine.workout.exercises import Exercise, named
from wellplayed_engine.workout.generator import WATER_BREAK, generated, one_of_each
from wellplayed_engine.workout.plan import blocks, outline, uses
from wellplayed_engine.workout.settings import Block, Round, Settings, check_blocks

_BLANK = Round("")
NEW_BLOCKS: dict[str, Block] = {
    "mix": Block("mix", (_BLANK,) * 5, 40, 20),
    "circuit": Block("circuit", (_BLANK,) * 5, 40, 20, times=3),
    "tabata": Block("tabata", (_BLANK,) * 2, 20, 10, times=4),
    "emom": Block("emom", (_BLANK,) * 4, 40, times=3),
    "water": WATER_BREAK,
    "warm-up": Block("warm-up", (_BLANK,) * 4, 30),
    "cool-down": Block("cool-down", (_BLANK,) * 4, 30),
}


def with_blocks(settings: Settings, chosen: tuple[Block, ...]) -> Settings:
    check_blocks(chosen)
    name = settings.name if settings.format == "own" else ""
    return replace(settings, format="own", blocks=chosen, moves=(), name=name)


def kept(settings: Settings, name: str) -> Settings:
    """The class as it stands, so that it is the same every time."""
    return replace(with_blocks(settings, blocks(settings)), name=tidy(name))


def reopened(settings: Settings, name: str) -> Settings:
    """The first releases kept only the answers, from which the same class is generated again."""
    if settings.format != "own":
        settings = replace(settings, format="own", blocks=generated(settings, grouped=False))
    return replace(settings, moves=(), name=tidy(name))


def add_block(settings: Settings, kind: str) -> Settings:
    """A warm-up goes first, and work before the cool-down. It comes with moves to change."""
    block, now = NEW_BLOCKS[kind], blocks(settings)
    if block != WATER_BREAK:
        used = [[each.move] for _, rounds in outline(settings) for each in rounds]
        upright = [move for move in settings.choices(*uses(block)) if "floor" not in move.places]
        picked = one_of_each(used + [upright] * len(block.rounds), Chance(settings.mix))
        block = replace(block, rounds=tuple(Round(move.id) for move in picked[len(used) :]))
    cools_down = bool(now) and now[-1].kind == "cool-down" != kind
    place = 0 if kind == "warm-up" else len(now) - cools_down
    return with_blocks(settings, (*now[:place], block, *now[place:]))


def put_block(settings: Settings, place: int, *new: Block) -> Settings:
    """In place of the one there. With none, that is deleted."""
    now = blocks(settings)
    return with_blocks(settings, (*now[:place], *new, *now[place + 1 :]))


def put_round(settings: Settings, block: int, place: int, *new: Round) -> Settings:
    """In place of the one there, or after the last. With none, that is deleted."""
    now = blocks(settings)[block]
    rounds = (*now.rounds[:place], *new, *now.rounds[place + 1 :])
    return put_block(settings, block, replace(now, rounds=rounds))


def move_block(settings: Settings, place: int, to: int) -> Settings:
    now = list(blocks(settings))
    now.insert(to, now.pop(place))
    return with_blocks(settings, tuple(now))


def move_round(settings: Settings, block: int, place: int, to_block: int, to: int) -> Settings:
    moved = blocks(settings)[block].rounds[place]
    rest = put_round(settings, block, place).blocks
    rounds = rest[to_block].rounds
    grown = replace(rest[to_block], rounds=(*rounds[:to], moved, *rounds[to:]))
    return with_blocks(settings, replaced(rest, to_block, grown))


def typed_move(settings: Settings, name: str, cue: str) -> str | Exercise:
    """A move of our own by that name is that move. Any other is taken to keep to the filters that
    are on as it is typed, and to no stricter ones."""
    name, cue = tidy(name), tidy(cue)
    if not (known := named(name)):
        jumps = settings.jumping and settings.place != "seated"
        return Exercise(name, cue=cue, impact="high" if jumps else "low", places=(settings.place,))
    if not (known := settings.fitted(known)):
        raise BadSetup(f"“{name}” does not keep to this class's choices under Moves and Impact.")
    return replace(known, cue=cue or known.cue)
