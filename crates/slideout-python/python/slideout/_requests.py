"""Turns arguments into requests, and answers into objects."""

import json
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import slideout._native as _native
from slideout._errors import TextWarning

LevelInput = str | bytes | os.PathLike[str] | Mapping[str, Any] | Sequence[str]
"""A level's text, its file's bytes or path, its JSON as a `dict`, or its rows."""


def _plain(value: object) -> object:
    """What JSON has in place of a value that it lacks."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range) and value.step == 1:
        return [value.start, value.stop - 1]
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be part of a request")


_to_json = json.JSONEncoder(allow_nan=False, default=_plain).encode


def request_json(options: Mapping[str, Any], **keys: object) -> str:
    """A request, without the listener that the options may hold."""
    request = {**options, **keys}
    request.pop("on_progress", None)
    if (seconds := request.pop("timeout", None)) is not None:
        request["timeout_ms"] = min(seconds * 1000, sys.maxsize)
    return _to_json(request)


def input_bytes(level: LevelInput) -> bytes:
    """The text of a level or a route."""
    if isinstance(level, str):
        return level.encode()
    if isinstance(level, bytes | bytearray):
        return bytes(level)
    if isinstance(level, os.PathLike):
        return Path(level).read_bytes()
    if isinstance(level, Mapping):
        return _to_json(level).encode()
    return "\n".join(level).encode()


def warn_of_text(answer: Mapping[str, Any], stacklevel: int) -> None:
    """Issues an answer's doubts about the text. `stacklevel` is as the caller would pass it."""
    for warning in answer.get("warnings", ()):
        # A route's warnings are plain strings.
        if isinstance(warning, str) or warning["kind"] == "text":
            message = warning if isinstance(warning, str) else warning["message"]
            warnings.warn(message, TextWarning, stacklevel=stacklevel + 1)


def ask(command: str, subject: LevelInput, options: Mapping[str, Any], **keys: object) -> Any:
    """The answer about a level or a route. Only a public function may call this."""
    request = request_json(options, command=command, **keys)
    answer = json.loads(_native.call(request, input_bytes(subject), options.get("on_progress")))
    warn_of_text(answer, stacklevel=3)
    return answer
