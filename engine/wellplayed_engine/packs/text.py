"""The text in a cell: tidied on the way in, and kept from becoming a formula on the way out."""

import re
import unicodedata

from wellplayed_engine.text import tidy

# What no pack has ever held. `tidy` drops more, but a pack that was kept must still open.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2060\ufeff]")
# Text that already starts with the apostrophe gets another, so that unescaping is exact.
_FORMULA = re.compile(r"'*[=+\-@]")
_WORD, _CAMEL_HUMP = re.compile(r"\d+|[^\W\d_]+"), re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.split("\n")))) if "\n" in text else tidy(text)


def unaccented(text: str) -> str:
    """In small letters, too."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f\u3099\u309a]", "", unicodedata.normalize("NFKD", text).casefold())


def keyword(text: str) -> str:
    """What is left of a name when case, spacing and punctuation are set aside."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def words(text: str) -> list[str]:
    """The words and numbers in a heading or a name, in small letters and without accents.

    >>> words("Énergie_kcalPer100g")
    ['energie', 'kcal', 'per', '100', 'g']
    """
    return _WORD.findall(unaccented(_CAMEL_HUMP.sub(" ", text)))


def escape(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
