"""The keyword arguments that Python adds to those of a request, for type checkers."""

from collections.abc import Callable
from datetime import timedelta

from slideout._schema import ReadKeys, SearchKeys


class SearchOptions(SearchKeys, total=False):
    """What to search for, and when to give up."""

    timeout: float | timedelta | None
    on_progress: Callable[[int, int | None, int | None], object] | None


class SolveOptions(ReadKeys, SearchOptions, total=False):
    """How to read a level, and how to search it."""
