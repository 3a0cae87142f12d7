"""A note with a line for each day, as rows: `Mon 8 Dec - 82.0`, `2025-03-10: 9000 steps`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from unicodedata import normalize

from pipeline.diary.measures import CALORIES, STEPS
from pipeline.diary.units import UNIT_SPELLINGS, WEIGHT_UNITS
from pipeline.ingest.formats.text import too_many_rows
from pipeline.ingest.table.cells import NOT_THE_MEASURE
from pipeline.ingest.table.dates import looks_like_date, with_year
from pipeline.ingest.table.headings import measure_named
from pipeline.ingest.table.rows import Row, Rows

FIRST_NUMBER = "number 1"
MOST_LINES = 50_000
UNREADABLE = "?"
LONGEST_LINE = 500
MOST_TITLES = 50
MOST_WORDS_IN_A_DATE = 7
MOST_WORDS_IN_A_LABEL = 3
MOST_WORDS_BESIDE_A_DATE = 2
_DECORATION = re.compile(r"^[\s#>*+•-]+(?:\[[ x]\])?|[*_`\[\]]")
_WORD = re.compile(r"\S+?(?:(?=[\s,;=])|:(?!\d)|$)")
_YEAR_OR_TIME = re.compile(r"(19|20)\d\d|\d\d?:\d\d\S*|[ap]\.?m\.?", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"(\d{2,3}[.,]\d+(?: ?(?:kg|lbs?))?)[\s,;-]+(.*)", re.IGNORECASE)
_MEANT_AS_DATE = re.compile(r"^\d+[-./]\d+[-./]\d+\S*")
_YEAR = re.compile(r"(19|20)\d\d")
_DAY_AND_MONTH = re.compile(r"([0-3]?\d\.[01]?\d)(?:\.?\s*[:=–-]|\.(?!\s+\d{4}\b))\s+(.*)")
_AMOUNT_AFTER_DATE = re.compile(r"[\s:=–-]*\d+[.,]\d(?![\d.,])|\s*[:=–-]\s+\d")
_UNITS = "|".join(map(re.escape, sorted(UNIT_SPELLINGS, key=len, reverse=True)))
_OTHER_UNIT = re.compile(r"km|miles|mins?|minutes|hours|ml|cm|bpm|reps")
_AMOUNT = re.compile(
    rf"""(?<![\d:./a-z])
    (?P<number>
        (?P<stones>\d+\ ?st(?:one)?\ ?\d+(?:[.,]\d+)?(?:\ ?lbs?)?)
        | \d{{2,4}}(?:\ ?\+\ ?\d{{2,4}})+(?![.,]\d|\ ?(?:{_OTHER_UNIT.pattern}))  # 1800+300
        | [1-3]?\d\ \d{{3}}(?![.,]\d)  # 10 432, where the 10 is too little for a weight
        | \d+(?:[.,]\d+)*k?
    )
    (?![\d:/])(?:\ ?(?P<unit>{_UNITS})(?![a-z])(?!\ ?[:=]\ ?\d))?""",
    re.IGNORECASE | re.VERBOSE,
)
_UNIT_NEXT = re.compile(rf" ?(?:{_UNITS})(?![a-z])(?! ?[:=]? ?\d)", re.IGNORECASE)
_NEXT_WORD = re.compile(r" ?([^\W\d]+)")
_NUMBER_NEXT = re.compile(r"[\s:=]*\d")
_ARROW_NEXT = re.compile(r"\s*(?:->|→)\s*\d")
_LIFT = re.compile(r"squats?|bench|deadlifts?|press|curls?|dumbbells?")
_CHANGE = re.compile(r"\d(?:[.,]\d+)? ?(?:kg|lb)")  # too small for a weight
_NUMBER_ALONE = re.compile(r"\d{2,3}(?:[.,]\d+)?")
_BETWEEN_AMOUNTS = re.compile(r"[,;|.(]")
_SAYS_NOTHING = re.compile(
    r"morning|evening|night|today|am|pm|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
)


def dated_lines(lines: Iterable[str]) -> Rows:
    """With a header of their numbers' labels. Empty if no line is a date and a number."""
    titles, rows, heading_date, year = {"date": 0}, [], "", ""
    follows_date = False
    for number, line in enumerate(lines, start=1):
        if number > MOST_LINES:
            raise too_many_rows(MOST_LINES)
        text = _plain(line)
        year = text if _YEAR.fullmatch(text) else year  # it heads the days below it
        date, rest = _split_off_date(text)
        date = with_year(date, year)
        is_under_date = follows_date and _NUMBER_ALONE.fullmatch(rest)
        amounts = _amounts(rest, needs_label=not (date or is_under_date))
        follows_date = bool(date and not rest.strip()) if text else follows_date
        if date or line.startswith("#"):  # a date by itself heads the lines below it
            heading_date = "" if amounts else date
        if date := date or heading_date:
            for title in amounts if len(titles) < MOST_TITLES else ():
                titles.setdefault(title, len(titles))
        elif _MEANT_AS_DATE.match(text):  # like the others, but its date has a slip
            amounts = _amounts(_MEANT_AS_DATE.sub("", text), needs_label=False)
        if not titles.keys().isdisjoint(amounts):
            cells = (amounts.get(title, "") for title in [*titles][1:])
            rows.append(Row(number, [date or UNREADABLE, *cells]))
    return Rows.of([Row(0, list(titles)), *rows] if rows else [])


def has_commas_of_a_note(lines: Sequence[str]) -> bool:
    """Most lines have a number straight after their date, so commas are decimal or prose."""
    splits = [_split_off_date(line[:LONGEST_LINE].strip()) for line in lines]
    rests = [rest for date, rest in splits if date]
    return 2 * sum(bool(_AMOUNT_AFTER_DATE.match(rest)) for rest in rests) > len(rests)


def _split_off_date(line: str) -> tuple[str, str]:
    """The line's date, or "", and the rest of it. A date starts the line or follows one number."""
    if (
        (reversed_line := _NUMBER_FIRST.fullmatch(line))
        and looks_like_date(reversed_line[2])
        and not looks_like_date(line)
    ):
        return reversed_line[2], reversed_line[1]
    # In `5.3: 81`, only the mark after 5.3 shows that it is a date and no weight.
    if dotted := _DAY_AND_MONTH.fullmatch(line):
        return f"{dotted[1]}.", dotted[2]
    date_end = 0
    for word in islice(_WORD.finditer(line), MOST_WORDS_IN_A_DATE):
        start = line[: word.end()].rstrip(":")
        is_year_or_time = _YEAR_OR_TIME.fullmatch(word[0].strip(",:")) and not (
            word[0].isdecimal() and _UNIT_NEXT.match(line, word.end())  # as in `2000 kcal`
        )
        if (is_year_or_time and looks_like_date(start)) if date_end else _is_date(start):
            date_end = word.end()
        elif date_end and word[0] not in (",", "at"):  # as in `Jan 1, 2025 at 7:02 AM`
            break
    return line[:date_end].rstrip(":"), line[date_end:]


def _is_date(text: str) -> bool:
    is_prose = len(re.findall(r"[^\W\d]{2,}", text)) > MOST_WORDS_BESIDE_A_DATE
    return not is_prose and bool(looks_like_date(text) or re.fullmatch(r"\D*\d\d?/\d\d?", text))


def _amounts(text: str, *, needs_label: bool) -> dict[str, str]:
    """The cells by title. Of two weights, the first is the morning's."""
    cells: dict[str, str] = {}
    for title, cell in _titled_amounts(text, needs_label=needs_label):
        earlier = cells.get(title)
        if earlier is None or _CHANGE.match(earlier):
            cells[title] = cell
        elif measure_named(title) is CALORIES and not _is_an_aside(cell, text):
            cells[title] += f" / {cell}"  # two meals, or food and exercise: it is listed, not read
    return cells


def _is_an_aside(cell: str, text: str) -> bool:
    """As the second in `1830 kcal (600 kcal at lunch)` or `1830 kcal / 2000 kcal`."""
    return bool(re.search(rf"(?:[(/]|\bof) ?{re.escape(cell)}", text))


def _titled_amounts(text: str, *, needs_label: bool) -> Iterator[tuple[str, str]]:
    """Each number's title and cell. The title is its label, or else its unit, or else its place."""
    places, done, follows_prose = count(1), 0, False
    for amount in _AMOUNT.finditer(text):
        *earlier, words = map(_words, _BETWEEN_AMOUNTS.split(text[done : amount.start()]))
        label, unit, cell, done = " ".join(words), amount["unit"] or "", amount[0], amount.end()
        measure, follows_prose = measure_named(label), follows_prose or any(earlier)
        if unit and measure and UNIT_SPELLINGS[unit.lower()] not in measure.units:
            cell, done = amount["number"], amount.end("number")  # as in `weight 76 steps 9000`
        if not label and (word := _word_against(amount, text)):
            cell = f"{word} {cell}"  # which is no number, so it is listed and not read
        if _ARROW_NEXT.match(text, done):  # as in `81.7 kg -> 81.2 kg`
            continue
        if label:
            if len(words) <= MOST_WORDS_IN_A_LABEL:
                yield label, cell
            follows_prose = follows_prose or not measure
        elif by_unit := measure_named(unit := "st" if amount["stones"] else unit):
            # `a run, 300 kcal` is no food, and `squats, 80 kg` is no weigh-in.
            if by_unit is STEPS or not follows_prose:
                yield unit.lower(), cell
        elif not (needs_label or follows_prose):
            yield f"number {next(places)}", cell


def _word_against(amount: re.Match[str], text: str) -> str:
    """The next word, if it makes this something else, as in `80 min` or `85 kg squat`."""
    if not (found := _NEXT_WORD.match(text, amount.end())):
        return ""
    word, unit = found[1].lower(), UNIT_SPELLINGS.get((amount["unit"] or "").lower())
    if unit in WEIGHT_UNITS:
        is_against = _LIFT.fullmatch(word)
    elif unit:  # unless it is the label of the next number
        is_against = (
            None if _NUMBER_NEXT.match(text, found.end()) else NOT_THE_MEASURE.fullmatch(word)
        )
    else:
        is_against = _OTHER_UNIT.fullmatch(word) if amount[0].isdecimal() else None
    return word if is_against else ""


def is_a_dated_amount(line: str) -> bool:
    """Whether it is a date, and then ends in a measure or a bare number."""
    date, rest = _split_off_date(_plain(line))
    titles = _amounts(rest, needs_label=False) if date and not looks_like_date(rest) else {}
    return any(
        (title == FIRST_NUMBER or measure_named(title)) and rest.endswith(cell)
        for title, cell in titles.items()
    )


def _plain(line: str) -> str:
    return _DECORATION.sub("", normalize("NFKC", line[:LONGEST_LINE])).strip()


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", text.lower())
    return [word for word in words if not _SAYS_NOTHING.fullmatch(word)]
