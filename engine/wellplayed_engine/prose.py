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


def length_of(seconds: int) -> str:
    """
    >>> length_of(45), length_of(60), length_of(150)
    ('45 seconds', '1 minute', '2 minutes and 30 seconds')
    """
    parts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return listed(counted(count, unit) for count, unit in parts if count) or "no time"


def sentence(text: str) -> str:
    """A pack's text, with the full stop that makes a voice pause.

    >>> sentence("Say “when”"), sentence('"Anything on that?"')
    ('Say “when”.', '"Anything on that?"')
    """
    return text if text.rstrip('"”)')[-1:] in ".!?…" else f"{text}."
