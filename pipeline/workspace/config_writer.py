"""Writing config/track.toml while keeping what the user wrote there."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import tomlkit

from pipeline.workspace.config import parse_settings, read_config
from pipeline.workspace.storage import replace_files


def _store(path: Path, text: str, encoding: str = "utf_8") -> None:
    parse_settings(text, path)  # never store a file that would not load
    replace_files({path: text.encode(encoding)}, durable=True)


def save_settings(path: Path, values: Mapping[str, object]) -> None:
    """Add top-level keys that the file does not have yet."""
    text, encoding = read_config(path)
    _store(path, _with_keys(text, values), encoding)


def _with_keys(text: str, values: Mapping[str, object]) -> str:
    """A key goes where its commented example is, or else first: never below a [section]."""
    for key, value in values.items():
        line = tomlkit.dumps({key: value}).strip()
        example = re.search(rf"^# {key} = [^\r\n]*", text, re.MULTILINE)
        if example and not re.search(r"^(# )?\s*\[", text[: example.start()], re.MULTILINE):
            text = text[: example.start()] + line + text[example.end() :]
        else:
            text = f"{line}\n{text}"
    return text


def write_first_config(path: Path, values: Mapping[str, object]) -> None:
    keys = {key: value for key, value in values.items() if key != "budget"}
    text = _with_keys(
        files("pipeline.workspace").joinpath("track.example.toml").read_text("utf-8"), keys
    )
    if "budget" in values:
        text += "\n" + tomlkit.dumps({"budget": values["budget"]})
    _store(path, text)


def save_file_rule(path: Path, lines: Sequence[str]) -> None:
    """A section can always go last."""
    text, encoding = read_config(path)
    _store(path, "\n".join([text, *lines, ""]), encoding)
