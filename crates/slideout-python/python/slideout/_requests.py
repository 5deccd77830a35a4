"""Turns arguments into requests, and answers into objects."""

import json
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import IO, Any

import slideout._native as _native
from slideout._errors import SlideoutError, TextWarning

TextInput = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]
"""A text, or its file as bytes, as a path or open."""

LevelInput = TextInput | Mapping[str, Any] | Sequence[str] | Sequence[Sequence[str | int]]
"""A level's text, its JSON as a `dict`, or its rows."""


def _plain(value: object) -> object:
    """What JSON has in place of a value that it lacks."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be part of a request")


to_json = json.JSONEncoder(allow_nan=False, default=_plain).encode


def request_json(options: Mapping[str, Any], **keys: object) -> str:
    """A request, without the listener that the options may hold."""
    request = {**options, **keys}
    request.pop("on_progress", None)
    if (seconds := request.pop("timeout", None)) is not None:
        seconds = seconds.total_seconds() if isinstance(seconds, timedelta) else seconds
        if isinstance(seconds, str) or not seconds >= 0:
            raise SlideoutError(f"timeout is a number of seconds, not {seconds!r}")
        request["timeout_ms"] = min(seconds * 1000, sys.maxsize)
    for key in ["max_memory", "max_states"]:
        if isinstance(request.get(key), float):  # such as 1e9
            request[key] = int(min(request[key], sys.maxsize))
    return to_json(request)


def ordered(items: object, what: str) -> list[Any]:
    """The items as a list. A set has no order, and a mapping or a table would give its keys."""
    if hasattr(items, "tolist"):
        items = items.tolist()
    if not isinstance(items, Sequence | Iterator):
        raise TypeError(f"{what} must be a text or a list, not {type(items).__name__}")
    return list(items)


def input_bytes(level: LevelInput) -> bytes:
    """The text of a level or a route."""
    if isinstance(level, str):
        return level.encode()
    if isinstance(level, bytes | bytearray):
        return bytes(level)
    if isinstance(level, os.PathLike):
        return Path(level).read_bytes()
    if isinstance(level, Mapping):
        return to_json(level).encode()
    if hasattr(level, "read"):
        return input_bytes(level.read())
    rows = ordered(level, "a level")
    if all(isinstance(row, str) for row in rows):
        return "\n".join(row.rstrip("\r\n") for row in rows).encode()
    return to_json([ordered(row, "a row") for row in rows]).encode()


def reading(source: Any, options: Mapping[str, Any]) -> Mapping[str, Any]:
    """The options, without their `encoding` if Python has already decoded the source."""
    if options.get("encoding") is None:
        return options
    sample = source.read(0) if hasattr(source, "read") else source
    is_binary = isinstance(sample, bytes | bytearray | os.PathLike)
    return options if is_binary else {**options, "encoding": None}


def warn_of_text(answer: Mapping[str, Any], stacklevel: int) -> None:
    """Issues an answer's doubts about the text. `stacklevel` is as the caller would pass it."""
    for warning in answer.get("warnings", ()):
        # A route's warnings are plain strings.
        if isinstance(warning, str) or warning["kind"] == "text":
            message = warning if isinstance(warning, str) else warning["message"]
            warnings.warn(message, TextWarning, stacklevel=stacklevel + 1)


def ask(command: str, subject: LevelInput, options: Mapping[str, Any], **keys: object) -> Any:
    """The answer about a level or a route. Only a public function may call this."""
    request = request_json(reading(subject, options), command=command, **keys)
    answer = json.loads(_native.call(request, input_bytes(subject), options.get("on_progress")))
    warn_of_text(answer, stacklevel=3)
    return answer
