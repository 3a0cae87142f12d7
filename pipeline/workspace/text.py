"""Bytes as text, and the encoding in which to write them back."""

from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

# Likeliest first. Among figures, a lone "März" fits several, so the order decides.
ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1251", "latin_1", "gb18030", "euc_kr", "cp932", "cp949"),
]


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Writing back in this keeps the user's own text byte for byte, even if it was misread."""


def _unlikeliness(match: CharsetMatch) -> tuple[float, int]:
    return match.chaos, min(map(ENCODINGS.index, match.could_be_from_charset))


def decode(content: bytes) -> Decoded | None:
    """None if it is not text."""
    matches = from_bytes(content, cp_isolation=ENCODINGS)
    match = min(matches, key=_unlikeliness, default=None)
    if match is None:
        return None
    return Decoded(
        str(match), "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding
    )
