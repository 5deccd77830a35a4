"""Turns an imagined game's level data into a slideout pack: convert.py game-data.json

The game counts [row, column] and lists an arrow from tail to head. slideout counts [x, y] and
lists the head first. Mixing up either gives levels that look fine and mean something else.
"""

import json
import sys
from typing import Any


def cell(tile: list[int]) -> list[int]:
    row, column = tile
    return [column, row]


def piece(number: int, arrow: dict[str, Any]) -> dict[str, Any]:
    snake = {"id": str(number), "path": [cell(tile) for tile in reversed(arrow["tiles"])]}
    # Arrows of one colour fly together.
    return {**snake, "link": arrow["colour"]} if "colour" in arrow else snake


def level(data: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": data["title"],
        "width": data["cols"],
        "height": data["rows"],
        "walls": [cell(rock) for rock in data.get("rocks", [])],
        "pieces": [piece(number, arrow) for number, arrow in enumerate(data["arrows"])],
        "deflectors": [
            {"cell": cell(spring["at"]), "direction": spring["to"], "once": True}
            for spring in data.get("springs", [])
        ],
    }


with open(sys.argv[1], encoding="utf-8") as file:
    for data in json.load(file)["levels"]:
        print(json.dumps(level(data)))
