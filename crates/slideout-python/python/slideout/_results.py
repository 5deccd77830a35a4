"""Levels, moves and answers. Each is the `dict` of its JSON, whose keys are also attributes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import slideout._native as _native

Cell = list[int]
Direction = Literal["U", "D", "L", "R"]
Verdict = Literal["solved", "unsolvable", "unknown"]


class Record(dict[str, Any]):
    """A JSON object. An attribute that its class declares is `None` where the key is absent."""

    __slots__ = ()
    _parts: ClassVar[Mapping[str, type[Record]]] = {}
    """The classes of the objects under some keys, whether alone or in a list."""

    def __init__(self, keys: Mapping[str, Any] = {}, /, **more: Any) -> None:
        super().__init__(keys, **more)
        for key, kind in self._parts.items():
            part = self.get(key)
            if isinstance(part, list):
                self[key] = [kind(item) for item in part]
            elif part is not None:
                self[key] = kind(part)

    def _declared(self) -> set[str]:
        kinds = type(self).__mro__
        return {name for kind in kinds for name in getattr(kind, "__annotations__", ())}

    def __dir__(self) -> set[str]:
        return {*super().__dir__(), *self._declared(), *self}

    # A type checker that saw these would let every misspelt attribute pass.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in self or name in self._declared():
                return self.get(name)
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")

        def __setattr__(self, name: str, value: object) -> None:
            self[name] = value


class Svg(str):
    """A picture, which a notebook shows."""

    def _repr_svg_(self) -> str:
        return str(self)


class Piece(Record):
    """A rigid piece, which has `cells`, or a snake, which has a `path` from head to tail."""

    id: str
    cells: list[Cell] | None
    path: list[Cell] | None
    directions: str | None
    link: str | None
    target: Cell | Literal["out"] | None
    color: str | list[str] | None
    needs: dict[str, int] | None
    gives: list[str] | None


class Level(Record):
    """A level in the JSON format. A notebook shows it as a picture."""

    _parts: ClassVar = {"pieces": Piece}
    name: str | None
    width: int
    height: int
    rule: str | None
    own_body: Literal["passes", "blocks"] | None
    walls: list[Cell] | None
    pieces: list[Piece]
    deflectors: list[dict[str, Any]] | None
    edge: Literal["open", "closed"] | None
    fences: list[dict[str, Any]] | None
    doors: list[dict[str, Any]] | None
    floors: list[dict[str, Any]] | None
    goals: list[dict[str, Any]] | None
    move_limit: int | None
    meta: Any

    def _repr_svg_(self) -> str:
        answer = _native.call('{"command": "render"}', json.dumps(self).encode(), None)
        return str(json.loads(answer)["svg"])


class Move(Record):
    """A piece's steps on the board, such as `"RRD"`, then perhaps the way that it goes `out`."""

    piece: str
    path: str | None
    out: Direction | None


class Effect(Record):
    """What a move did: the ids of pieces, the cells of deflectors, and the indices of doors."""

    _parts: ClassVar = {"move": Move}
    move: Move
    moved: list[str]
    left: list[str]
    shed: list[str]
    spent: list[Cell]
    unlocked: list[str]
    opened: list[int]


class Blocker(Record):
    """What stops a piece. `by` is another piece, or `None` for the board or an `obstacle`."""

    piece: str
    direction: Direction
    by: str | None
    at: Cell
    obstacle: str | None


class Finding(Record):
    """A warning, which has a `kind`; a mend, which has an `edit`; or `why` a piece is stuck."""

    message: str
    piece: str | None
    kind: str | None
    at: Cell | None
    edit: Literal["turn", "reverse", "remove"] | None
    direction: Direction | None
    why: str | None


class Proof(Record):
    """Why a level cannot be won. The manual's page on commands explains each form."""

    _parts: ClassVar = {"blockers": Blocker, "ring": Blocker, "reasons": Finding}
    stuck: list[str] | None
    blockers: list[Blocker] | None
    ring: list[Blocker] | None
    states: int | None
    reasons: list[Finding] | None
    unreachable: str | None
    move_limit: int | None
    lower_bound: int | None
    parity: bool | None


class Search(Record):
    """What every search answers. It is true if the verdict is `"solved"`.

    `limit` and `states` say why a verdict is `"unknown"`.
    """

    name: str | None
    verdict: Verdict
    limit: Literal["timeout", "max-memory", "max-states", "cancelled"] | None
    states: int | None
    lower_bound: int | None
    upper_bound: int | None
    warnings: list[Finding] | None
    suggestions: list[dict[str, Any]] | None

    def __bool__(self) -> bool:
        return self.verdict == "solved"


class Outcome(Search):
    """The length of a solution, or the `proof` and the `reason` that there is none."""

    length: int | None
    optimal: bool | None
    proof: Proof | None
    reason: str | None


class SolveResult(Outcome):
    """The answer of `solve`."""

    _parts: ClassVar = {"moves": Move, "best": Move, "proof": Proof, "warnings": Finding}
    moves: list[Move]
    best: list[Move] | None


class HintResult(Search):
    """The answer of `hint`. `remaining` counts `move` too, and is `None` if the level is lost."""

    _parts: ClassVar = {"move": Move, "warnings": Finding}
    move: Move | None
    remaining: int | None


class CheckResult(Outcome):
    """The answer of `check`."""

    _parts: ClassVar = {"dead_end": Move, "proof": Proof, "mends": Finding, "warnings": Finding}
    pieces: int
    fill: float
    free_at_start: int | None
    depth: int | None
    mean_free: float | None
    forced_share: float | None
    blocked_share: float | None
    movable_at_start: int | None
    mean_movable: float | None
    pieces_moved: int | None
    moves_aside: int | None
    dead_ends: bool | None
    dead_end: list[Move] | None
    mends: list[Finding] | None
    meta: Any


class ExploreResult(Search):
    """The answer of `explore`. Its figures are `None` if the budget ran out."""

    _parts: ClassVar = {"hardest": Level, "warnings": Finding}
    positions: int | None
    by_distance: list[int] | None
    shortest_solutions: int | None
    hardest: Level | None
    reason: str | None


class VerifyResult(Record):
    """The answer of `verify`. It is true if the moves win."""

    _parts: ClassVar = {"blocker": Blocker, "warnings": Finding}
    name: str | None
    valid: bool
    result: Literal["won", "incomplete", "illegal"]
    message: str
    length: int | None
    unfinished: list[str] | None
    unmet_goals: list[int] | None
    move_number: int | None
    blocker: Blocker | None
    shortest: bool | None
    shortest_length: int | None
    warnings: list[Finding] | None

    def __bool__(self) -> bool:
        return self.valid


class RouteResult(Record):
    """The answer of `route`. It is true if the route is closed.

    The attributes from `bounds` on need `trace=True`.
    """

    closed: bool
    end: Cell
    steps: int
    warnings: list[str] | None
    bounds: list[int] | None
    distinct_cells: int | None
    first_revisit: int | None
    area: int | None
    way_home: str | None

    def __bool__(self) -> bool:
        return self.closed
