"""The table that a sweep returns."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, overload

from cruor import _core
from cruor.scenes import FileName

Row = dict[str, Any]


def text_of(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Table:
    """Rows with the same columns. `table[k]` is a row, and `table["name"]` a column."""

    rows: list[Row]

    @property
    def columns(self) -> list[str]:
        return list(self.rows[0]) if self.rows else []

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    def __getitem__(self, key: int | str) -> Row | list[Any]:
        if not isinstance(key, str):
            return self.rows[key]
        if key not in self.columns:
            errors = [row.get("error") for row in self.rows]
            why = (
                f"every case failed, as in: {errors[0]}" if errors and all(errors) else self.columns
            )
            raise KeyError(f"there is no column {key}; {why}")
        return [row[key] for row in self.rows]

    def select(self, *columns: str) -> "Table":
        rows = zip(*(self[column] for column in columns), strict=True)
        return Table([dict(zip(columns, values, strict=True)) for values in rows])

    def to_csv(self, file: FileName) -> None:
        """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

        def field(value: object) -> str:
            text = text_of(value)
            return text if isinstance(value, int | float) else _core.text_field(text)

        lines = [self.columns, *(row.values() for row in self.rows)]
        text = "".join(",".join(map(field, line)) + "\n" for line in lines)
        Path(file).write_text(text, encoding="utf-8", newline="")

    def __str__(self) -> str:
        def cell(value: object) -> str:
            return f"{value:.6g}" if isinstance(value, float) else text_of(value)

        lines = [self.columns, *([cell(value) for value in row.values()] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
