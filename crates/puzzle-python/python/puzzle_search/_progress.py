"""Shows the progress of long work, and passes its warnings on."""

import itertools
import sys
import time
import traceback
import warnings
from collections.abc import Callable

Progress = bool | Callable[[str], object] | None

# Work that ends sooner shows no progress. After that, the line changes at most this often.
_QUIET_SECONDS = 1.0
_SECONDS_APART = 0.25


class Listener:
    """Hears from the native module during one call."""

    def __init__(self, progress: Progress = None) -> None:
        if progress is None:
            is_terminal = getattr(sys.stderr, "isatty", bool)()
            progress = is_terminal or "ipykernel" in sys.modules
        self._show = progress if callable(progress) else self._print if progress else None
        self._due = time.monotonic() + _QUIET_SECONDS
        self._width = 0
        self._warnings: dict[str, None] = {}

    def update(self, progress: str | None, new_warnings: list[str]) -> None:
        self._warnings.update(dict.fromkeys(new_warnings))
        if progress and self._show and time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_APART
            self._show(progress)

    def _print(self, line: str) -> None:
        print(f"\r{line.ljust(self._width)}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def __enter__(self) -> "Listener":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._width:
            self._print("")
        for warning in self._warnings:
            warn(warning)


def warn(warning: str) -> None:
    """Gives a warning that points at the line which called this package."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    inside = itertools.takewhile(lambda it: it.f_globals.get("__package__") == __package__, frames)
    warnings.warn(warning, stacklevel=1 + len(list(inside)))
