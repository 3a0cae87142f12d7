"""Failures that the user can fix. The command line prints them without a traceback."""

from collections.abc import Mapping


class DataError(Exception):
    """A problem with the user's files or settings. The message says what to do about it."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option
        """An option of the call that bears on it, which a front end may name in its own way."""


class UnreadableFileError(DataError):
    """One file cannot be used. It is reported as skipped, and the others are still read."""


class OptionError(DataError, ValueError):
    """A wrong call, whatever the files hold."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__("; ".join(f"{option}: {problem}" for option, problem in problems.items()))
        self.problems = problems
