"""The text in a cell: tidied on the way in, and kept from becoming a formula on the way out."""

import re
import unicodedata

# Controls, lone surrogates, and invisible marks that are no part of any word or emoji.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2060\ufeff]")
# Text that already starts with the apostrophe gets another, so that unescaping is exact.
_FORMULA = re.compile(r"'*[=+\-@]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


def tidy(text: str) -> str:
    """One line, with single spaces and composed accents."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    text = UNPRINTABLE.sub("", _TERMINAL_COLOUR.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """The same for two texts that differ only in case, or in what autocorrect does."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_PUNCTUATION)


def keyword(text: str) -> str:
    """What is left of a name when case, spacing and punctuation are set aside."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def escape(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
