"""The file from which a sweep resumes: a heading, then a line of JSON for each finished case."""

import json
import os
from contextlib import suppress
from pathlib import Path

from cruor._core import InputError
from cruor.table import Row

HEADING = b'{"cruor_sweep": 1}'


class Journal:
    """Results by the digest of all that they depend on. It only ever adds to its file."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.results: dict[str, Row] = {}
        try:
            with file.open("a+b") as stream:
                if stream.tell() == 0:
                    stream.write(HEADING)
                stream.seek(0)
                if stream.readline(len(HEADING)) != HEADING:
                    raise InputError(f"{file}: is not the journal of a sweep; choose another name")
                for line in stream:
                    # A line that was cut short is a case to run again.
                    with suppress(ValueError, KeyError, TypeError):
                        entry = json.loads(line)
                        self.results[entry["case"]] = dict(entry["results"])
        except OSError as error:
            raise InputError(f"{file}: cannot be written: {error.strerror}") from None

    def add(self, digest: str, results: Row) -> None:
        with self.file.open("ab", buffering=0) as stream:
            stream.write(b"\n" + json.dumps({"case": digest, "results": results}).encode())
            os.fsync(stream.fileno())
