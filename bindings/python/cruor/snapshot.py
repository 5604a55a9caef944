"""A world's whole state, to go on from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from cruor import _core
from cruor.scenes import FileName


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A scene with its meshes, and a state. It never changes. `World.snapshot` makes one."""

    _native: _core.Snapshot

    @classmethod
    def read(cls, file: FileName) -> Self:
        """Read what `write` or `cruor run --checkpoint` wrote. A damaged file is refused."""
        return cls(_core.Snapshot.read(Path(file)))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(_core.Snapshot.decode(bytes(memoryview(data))))

    def write(self, file: FileName) -> None:
        """Replace the file in one step, so that an earlier one stays whole if this fails."""
        self._native.write(Path(file))

    def __bytes__(self) -> bytes:
        return self._native.encode()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (bytes(self),)
