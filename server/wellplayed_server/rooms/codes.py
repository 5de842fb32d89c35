"""Room codes, which are four letters to read across a gym, and phones' tokens."""

import hashlib
import hmac
import re
import secrets

# No vowels, so no words; no L or Q, which pass for I and O.
LETTERS = "BCDFGHJKMNPRSTVWXZ"
LENGTH = 4
# What still reads as rude or hateful without its vowels.
_RUDE = re.compile(
    "F[CKVX]K|FKN|FKD|FVC|[CK]V?NT|SH[TZ]|[CDK]CK|PRC?K|TWT|WNK|BT?CH|"
    "N[GK]G?[RZ]|NGG|FGG?[TS]|FGG|KKK|NZ|SPC|CHNK|RTRD|"
    "PRN|SX|XXX|JZZ|P[NS]S|VGN|BDSM|WTF|STF|GTF|FFS|DMN|CRP|TTS"
)


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        if not _RUDE.search(code):
            return code


def could_be_code(text: str) -> bool:
    return len(text) == LENGTH and all(letter in LETTERS for letter in text)


def token_for(seed: str, secret: str) -> str:
    """Derived, so that a retried request gets the same token though only its hash is kept."""
    return hmac.new(seed.encode(), secret.encode(), "sha256").hexdigest()


def sha256(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
