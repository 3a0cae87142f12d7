"""JSON as tables: the records that a layout points to, or else any list of records."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from pydantic_core import from_json

from pipeline.errors import UnreadableFileError
from pipeline.ingest.files.discover import RawFile
from pipeline.ingest.formats.text import MOST_ROWS, as_text, table_content
from pipeline.ingest.table.dates import looks_like_date
from pipeline.ingest.table.headings import PLANNED, parse_heading
from pipeline.ingest.table.layout import Layout, Place, Table
from pipeline.ingest.table.rows import Columns, Listed, Row, Rows, joined

OF_THE_PARENT = "../"
MOST_VALUES = 5_000_000
MOST_FIELDS = 100
MOST_LISTS = 500
TOO_MANY_LISTS = f"it and any after it are past the limit of {MOST_LISTS} lists. Split the file"
DEEPEST = 3
RECORDS_SAMPLED = 1000
_GOALS = re.compile("goals?|targets?", re.IGNORECASE)
_PART_OF_ITS_PARENT = re.compile("value|amount|qty|count|total|units?|kg|lbs?|kcal", re.IGNORECASE)

Keys = tuple[str, ...]


class _Group(NamedTuple):
    parent: object
    records: list[Any]


def parse_json(file: RawFile) -> object:
    content = table_content(file)
    # Each takes many times its own bytes in memory, so they are counted before any is made.
    has_too_many_values = len(content) > MOST_VALUES and content.count(b",") > MOST_VALUES
    if has_too_many_values or content.count(b"{") + content.count(b"[") > MOST_ROWS:
        raise UnreadableFileError(
            f"past the limit of {MOST_ROWS:,} records or {MOST_VALUES:,} values. Split it by year"
        )
    try:
        return from_json(as_text(content).text, cache_strings="keys")
    except ValueError:
        raise UnreadableFileError("damaged or cut-off JSON. Download it again") from None


def has_keys(head: bytes, layout: Layout) -> bool:
    """Whether the start of a file has the keys that a layout needs."""
    keys = head.replace(b"\0", b"")
    return all(re.search(rf'"(?:{names})"\s*:'.encode(), keys) for names in layout.needs)


def _as_cells(values: Sequence[Any]) -> Sequence[str]:
    kinds = set(map(type, values))
    if kinds == {str}:
        return values
    if type(None) in kinds:
        return ["" if value is None else str(value) for value in values]
    return list(map(str, values))


def _numbered(columns: Sequence[Sequence[Any]]) -> Columns:
    """Records have no lines to speak of, so their numbers stand in."""
    return Columns(range(1, len(columns[0]) + 1), list(map(_as_cells, columns)))


def layouts_table(document: object, layout: Layout, place: Place) -> Table:
    if callable(layout.records):
        groups = [_Group(None, list(layout.records(document)))]
    else:
        groups = list(_groups(None, document, [*filter(None, (layout.records or "").split("."))]))
    fields = tuple(layout.fields)
    columns = [joined(_field(group, name) for group in groups) for name in fields]
    rows = Rows.in_blocks([_numbered(columns)])
    return Table(layout, place, tuple(map(parse_heading, fields)), rows, fields)


def lists_as_rows(document: object) -> dict[str, Rows | str]:
    """Each list of records under its key, as a workbook has its sheets; or why it is not read."""
    found = list(islice(_lists(document, (), DEEPEST), MOST_LISTS + 1))
    uses = Counter(keys[-1:] for keys, _ in found)
    sheets: dict[str, Rows | str] = {}
    for number, (keys, rows) in enumerate(found):
        # As in `{"2024": {"weights": []}, "2025": {"weights": []}}`.
        name = keys if uses[keys[-1:]] > 1 else keys[-1:]
        if len(found) == 1 or not any(map(_GOALS.fullmatch, name)):
            sheets["/".join(name)] = rows if number < MOST_LISTS else TOO_MANY_LISTS
    return sheets


def _lists(value: object, keys: Keys, depth: int) -> Iterator[tuple[Keys, Rows]]:
    if isinstance(value, dict) and value and all(map(looks_like_date, islice(value, 3))):
        value = [
            {"date": day, **(each if isinstance(each, dict) else {"value": each})}
            for day, each in value.items()
        ]
    if isinstance(value, dict) and depth:
        for name, inner in value.items():
            yield from _lists(inner, (*keys, name), depth - 1)
    elif isinstance(value, list) and value and isinstance(value[0], list):
        lists = (each[:MOST_FIELDS] if isinstance(each, list) else [] for each in value)
        yield keys, Rows.of([Row(n, [*_as_cells(each)]) for n, each in enumerate(lists, start=1)])
    elif isinstance(value, list):
        sample = value[:: len(value) // RECORDS_SAMPLED + 1]
        paths = list(dict.fromkeys(chain.from_iterable(map(_paths, sample))))[:MOST_FIELDS]
        if paths and len(paths) * len(value) <= MOST_VALUES:
            header = Listed([Row(0, list(map(_title, paths)))])
            records = _numbered([_values_at(value, path) for path in paths])
            yield keys, Rows.in_blocks([header, records])


def _paths(record: object, depth: int = DEEPEST) -> Iterator[tuple[str, ...]]:
    """The keys that lead to each of a record's plain values."""
    for key, value in record.items() if isinstance(record, dict) and depth else ():
        if isinstance(value, dict):
            yield from ((key, *path) for path in _paths(value, depth - 1))
        elif value is not None and not isinstance(value, list):
            yield (key,)


def _title(path: Sequence[str]) -> str:
    """A key keeps its parent's name where it needs it, as in `weight value` and `goal weight`."""
    is_plan = len(path) > 1 and PLANNED.search(path[-2].lower())
    return " ".join(path[-2:]) if is_plan or _PART_OF_ITS_PARENT.fullmatch(path[-1]) else path[-1]


def _groups(parent: object, value: object, path: list[str]) -> Iterator[_Group]:
    """The lists at the end of a path of keys, which passes through any lists on its way."""
    if isinstance(value, list) and not path:
        yield _Group(parent, value)
    elif isinstance(value, list):
        for each in value:
            yield from _groups(parent, each, path)
    elif isinstance(value, dict) and path:
        yield from _groups(value, value.get(path[0]), path[1:])


def _field(group: _Group, name: str) -> list[object]:
    if name.startswith(OF_THE_PARENT):
        return _values_at([group.parent], name.removeprefix(OF_THE_PARENT).split(".")) * len(
            group.records
        )
    return _values_at(group.records, name.split("."))


def _values_at(records: list[Any], path: Sequence[str]) -> list[object]:
    """None where a record has no such thing."""
    for key in path:
        try:
            records = list(map(dict.get, records, repeat(key)))
        except TypeError:
            records = [each.get(key) if isinstance(each, dict) else None for each in records]
    return records
