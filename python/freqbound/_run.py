"""How one call runs: its limits, and where its messages go."""

from __future__ import annotations

import os
import sys
import time
import warnings
from types import FrameType

from . import _core
from ._errors import Error, FreqboundWarning, InputError, with_keywords
from ._options import Keywords, converted, is_path, path_bytes, whole


def _level_of_caller() -> int:
    level = 1
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level += 1
        frame = frame.f_back
    return level


class Run:
    """A context manager. The extension calls `note`, `warn`, `progress` and `reading`, from any thread."""

    def __init__(self, keywords: Keywords) -> None:
        self.threads = min(converted("threads", keywords.take("threads") or 0, whole), 1 << 16)
        self.notes: list[str] = []
        self.inputs: list[bytes] = []
        self._files = _core.FileList()
        self._renamed = ("", "")
        self._quiet = keywords.take("quiet")
        self._progress = keywords.take("progress")
        self._time_limit: float | None = keywords.take("time_limit")
        if self._time_limit is not None and not self._time_limit >= 0:
            raise InputError("time_limit: expected 0 or more seconds")
        self._start = time.monotonic()
        self._warnings: list[str] = []
        self._drawn = 0

    def __enter__(self) -> Run:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._draw("")
        if isinstance(error, Error):
            error.args = (str(error).replace(*self._renamed),)
        # Only now, so that they come from the caller's thread and line.
        for line in self._warnings:
            warnings.warn(line, FreqboundWarning, stacklevel=_level_of_caller())

    def time_left(self) -> float | None:
        if self._time_limit is None:
            return None
        # In whole hundredths, since messages quote it.
        return max(0.0, float(round(self._time_limit - (time.monotonic() - self._start), 2)))

    def rename(self, theirs: str, ours: str) -> None:
        """Messages will call the input as the user knows it, which the library cannot."""
        self._renamed = (theirs, ours)

    def reading(self, *paths: object) -> None:
        """Lists the files that the call rests on, so that none is replaced. It passes over other values."""
        for path in map(path_bytes, filter(is_path, paths)):
            if path == b"-" or os.path.exists(path):  # noqa: PTH110
                self._files.add_input(path)
                self.inputs.append(os.path.abspath(path))  # noqa: PTH100

    def writing(self, path: object, keyword: str, *, summary: bool = False) -> None:
        """Before any work, refuses a path that is in use or names a format which is not written."""
        if is_path(path):
            self._files.add_output(path_bytes(path), f"`{keyword}`", summary)

    def writing_witnesses(self, folder: object, answers: int) -> None:
        if is_path(folder):
            self._files.add_witnesses(path_bytes(folder), answers)

    def note(self, line: str) -> None:
        self.notes.append(with_keywords(line).replace(*self._renamed))
        if not self._quiet and sys.stderr is not None:
            self._draw("")
            print(self.notes[-1], file=sys.stderr)

    def warn(self, line: str) -> None:
        self._warnings.append(with_keywords(line).replace(*self._renamed))

    def progress(self, line: str) -> None:
        if callable(self._progress):
            self._progress(line)
        elif self._progress or (self._progress is None and not self._quiet and self._is_watched()):
            self._draw(line)

    @staticmethod
    def _is_watched() -> bool:
        return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())

    def _draw(self, line: str) -> None:
        if line or self._drawn:
            print(f"\r{line:{self._drawn}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self._drawn = len(line)
