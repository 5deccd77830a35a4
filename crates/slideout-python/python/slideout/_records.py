"""What levels, moves and answers can do. Their keys are in `_schema.py`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import slideout._native as _native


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


class Drawable(Record):
    """A level, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        answer = _native.call('{"command": "render"}', json.dumps(self).encode(), None)
        return str(json.loads(answer)["svg"])


class TrueIfSolved(Record):
    def __bool__(self) -> bool:
        return self.get("verdict") == "solved"


class TrueIfValid(Record):
    def __bool__(self) -> bool:
        return bool(self.get("valid"))


class TrueIfClosed(Record):
    def __bool__(self) -> bool:
        return bool(self.get("closed"))
