"""Small pieces of English, for refusals, the narrator and the screens alike."""

from collections.abc import Iterable


def listed(names: Iterable[str], joiner: str = "and") -> str:
    """Like "Ana, Sam and Kit"."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it keeps any later capitals."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
