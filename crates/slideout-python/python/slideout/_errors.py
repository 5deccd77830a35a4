"""What slideout raises and warns of."""

import json
from typing import Any, Literal


class SlideoutError(ValueError):
    """Bad input: why it is bad and, for a text, where."""

    kind: Literal["syntax", "invalid", "limit", "unmet", "internal"] = "invalid"
    line: int | None = None
    """The line of the text, from 1."""
    column: int | None = None
    """The character within that line, from 1."""


class IllegalMove(SlideoutError):
    """A move that the rules do not allow. The game is as it was."""

    blocker: dict[str, Any] | None = None
    """For a collision, the `Blocker` that says what was in the way."""


class TextWarning(UserWarning):
    """A text can be read, but may not mean what its author intended."""


def error_from(answer_json: str) -> SlideoutError:
    """The exception for an error answer."""
    answer = json.loads(answer_json)
    error = SlideoutError(answer["error"])
    error.kind, error.line, error.column = answer["kind"], answer.get("line"), answer.get("column")
    return error
