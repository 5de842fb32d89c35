"""Records as text that is short and safe in a link."""

import base64
import zlib

from wellplayed_engine.serialization import Malformed, parse_json, to_json


def packed(value: object) -> str:
    return base64.urlsafe_b64encode(zlib.compress(to_json(value).encode(), 9)).decode().rstrip("=")


def unpacked(code: str, most_bytes: int) -> object:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(code + "=="), most_bytes + 1)
    except (ValueError, zlib.error):
        text = b""
    if len(text) > most_bytes:
        raise Malformed(f"it unpacks to more than {most_bytes:,} bytes, which is the limit")
    if not inflater.eof:
        raise Malformed("part of it is missing")
    return parse_json(text)
