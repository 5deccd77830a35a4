"""The installed Python package beside plain Python, on the two core jobs."""

import random
from collections.abc import Callable
from timeit import Timer
from typing import Any

import slideout

ROUNDS = 200


def returns_by_counting(moves: str) -> bool:
    return moves.count("U") == moves.count("D") and moves.count("L") == moves.count("R")


def next_block_in_python(rows: list[str]) -> int | None:
    """A block is free unless something else lies to the right of one of its cells."""
    blocks, stuck = set(), set()
    for row in rows:
        ahead = None
        for cell in reversed(row):
            if cell != ".":
                blocks.add(cell)
                if ahead is not None and ahead != cell:
                    stuck.add(cell)
                ahead = cell
    free = blocks - stuck - {"X"}
    return int(min(free)) if free else None


def race(
    what: str, ours: Callable[[Any], object], plain: Callable[[Any], object], data: Any
) -> None:
    """The two take turns, and each keeps its best time."""
    assert ours(data) == plain(data)
    timers = [Timer("run(data)", globals={"run": run, "data": data}) for run in (ours, plain)]
    calls = max(1, int(0.0005 / min(timers[1].repeat(5, 1))))
    turns = [[timer.timeit(calls) / calls * 1e6 for timer in timers] for _ in range(ROUNDS)]
    fast, slow = map(min, zip(*turns, strict=True))
    verdict = "met" if slow > fast else "MISSED"
    print(f"{what} [{slow:.3f}µs / {fast:.3f}µs]: {slow / fast:.2f}  (goal > 1: {verdict})")


def grid_of(level: slideout.Level) -> list[str]:
    cells = {tuple(cell): piece.id for piece in level.pieces for cell in piece.cells or []}
    cells |= {tuple(wall): "X" for wall in level.walls or []}
    return [
        "".join(cells.get((x, y), ".") for x in range(level.width)) for y in range(level.height)
    ]


def main() -> None:
    for length in (4, 100, 1_000_000):
        moves = "".join(random.Random(1).sample("UDLR" * (length // 4), length))
        race(
            f"str.count / ours, {length} moves",
            slideout.returns_to_origin,
            returns_by_counting,
            moves,
        )
    grids = [["X0.1"], ["X12.", "..X2", ".3.."]]
    for size in (10, 20):
        grids += map(
            grid_of, slideout.generate("blocks", challenge=True, size=(size, size), seed=1)
        )
    for rows in grids:
        what = f"plain Python / next_block, {len(rows[0])} x {len(rows)}"
        race(what, slideout.next_block, next_block_in_python, rows)


if __name__ == "__main__":
    main()
