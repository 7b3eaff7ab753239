"""The line of progress that the core shows during long work, in a notebook only."""

import sys
import time
from typing import Any

_REDRAW_SECONDS = 0.2


class StatusLine:
    def __init__(self) -> None:
        self._handle: Any = None
        self._due = 0.0

    def show(self, text: str) -> None:
        ipython = sys.modules.get("IPython")
        if not ipython or not hasattr(ipython.get_ipython(), "kernel"):
            return
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _REDRAW_SECONDS
        if self._handle:
            self._handle.update({"text/plain": text}, raw=True)
        else:
            self._handle = ipython.display.display({"text/plain": text}, raw=True, display_id=True)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)
