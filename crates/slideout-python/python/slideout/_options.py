"""The keyword arguments that several functions share, for type checkers."""

from collections.abc import Callable
from datetime import timedelta
from typing import Literal, TypedDict

Metric = Literal["moves", "slides", "steps"]


class ReadOptions(TypedDict, total=False):
    """How to read a level."""

    format: str | None
    rule: str | None
    directions: str | None
    red_car: str | None


class SearchOptions(TypedDict, total=False):
    """What to search for, and when to give up."""

    metric: Metric
    any: bool
    timeout: float | timedelta | None
    max_memory: float | None
    max_states: float | None
    on_progress: Callable[[int, int | None, int | None], object] | None


class SolveOptions(ReadOptions, SearchOptions, total=False):
    """How to read a level, and how to search it."""


class RouteOptions(TypedDict, total=False):
    """How to read a route."""

    notation: str | None
    counts: Literal["before", "after"] | None
    y_up: bool
