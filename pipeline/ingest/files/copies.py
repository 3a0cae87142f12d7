"""`diary (2).csv` is a later copy of `diary.csv`, whether we numbered it or a browser did."""

import re
from functools import lru_cache
from typing import NamedTuple

_NUMBER = re.compile(r" ?\((\d{1,4})\)(?=(\.\w+)?(/|$))")


class Copy(NamedTuple):
    original: str
    number: int


@lru_cache(maxsize=65_536)
def copy_of(path: str) -> Copy:
    number = _NUMBER.search(path)
    return Copy(_NUMBER.sub("", path, count=1), int(number[1]) if number else 0)
