"""The events in the learner's own files, and the end of a run."""

from __future__ import annotations

import builtins
import os
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .reading import Layout, Path, reach

Json = dict[str, Any]

# So many events may pass before the first step, which can come after self-tests, and in one step.
TO_BEGIN = 4_000_000
TO_STEP = 500_000
# Lines that are slower than this, such as NumPy's, are waited for by the clock.
EVENTS_A_SECOND = 500_000
# The clock is read once in so many events.
GLANCE = 2_000
# So many events show which loop a program is stuck in.
ROUND = 20_000

# What a function returns counts as one of its variables.
RETURNED = "<returned>"

NOT_THEIRS = (os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep, "<")


class Enough(BaseException):
    """Ends a program that has shown all that was asked for."""


class Function(NamedTuple):
    """A name for a piece of code that is the same in the next run."""

    file: str
    name: str
    line: int


class Variable(NamedTuple):
    """Where a function has the grid."""

    function: Function
    is_global: bool
    path: Path
    layout: Layout

    @classmethod
    def of(cls, json: list[Any]) -> Variable:
        function, is_global, path, layout = json
        return cls(Function(*function), is_global, tuple(path), Layout(*layout))

    def value(self, frame: FrameType, returned: Any = None) -> Any:
        name, *path = self.path
        names = frame.f_globals if self.is_global else frame.f_locals
        return reach(returned if name == RETURNED else names.get(name), path)


class Tracer:
    """Tells `see` of each event, and ends the run when it has waited too long."""

    def __init__(self) -> None:
        # It takes the reply, if there is something to tell, and need not return.
        self.on_end: Callable[[Json | None], None] = lambda _: None
        self.folder = os.path.realpath(os.getcwd())
        # By the id of a code object, which is kept so that the id stays its own.
        self.known: dict[int, tuple[CodeType, Any]] = {}
        self.also_theirs: set[str] = set()
        self.events = 0
        self.is_over = False
        self.stop: Json | None = None
        self.wait(TO_BEGIN)

    def see(self, function: Function, frame: FrameType, event: str, returned: Any) -> None:
        raise NotImplementedError

    def reply(self) -> Json | None:
        raise NotImplementedError

    def is_theirs(self, filename: str) -> bool:
        is_installed = filename.startswith(NOT_THEIRS) or "-packages" + os.sep in filename
        return not is_installed or filename in self.also_theirs

    def name_of(self, filename: str) -> str:
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        cell = shell and shell.compile.format_code_name(filename)
        if cell:
            return " ".join(cell)
        try:
            return os.path.relpath(os.path.realpath(filename), self.folder)
        except ValueError:
            # It is on another drive.
            return filename

    def line(self, filename: str, number: int) -> Json:
        # Few runs need it, and it is slow to import.
        import linecache

        text = printable(linecache.getline(filename, number).strip())
        return {"file": printable(self.name_of(filename)), "line": number, "text": text}

    def start(self) -> None:
        sys.settrace(self.on_call)

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        self.end(error)
        return isinstance(error, Enough)

    def end(self, error: BaseException | None = None) -> None:
        """For when the program has ended, perhaps by an exception. Only the first call counts."""
        sys.settrace(None)
        if self.is_over:
            return
        self.is_over = True
        link = error.__traceback__ if error and not isinstance(error, SystemExit) else None
        last = None
        while link:
            if self.is_theirs(link.tb_frame.f_code.co_filename):
                last = link.tb_frame.f_code.co_filename, link.tb_lineno
            link = link.tb_next
        if last:
            words = f"{type(error).__name__}: {error}".removesuffix(": ")
            self.stop = {"at": self.line(*last), "error": printable(words)}
        self.on_end(self.reply())

    def cut_short(self) -> None:
        self.end()
        raise Enough

    def wait(self, events: int) -> None:
        """From now on, so many events may pass."""
        self.last_event = self.events + events
        self.last_time = time.process_time() + events / EVENTS_A_SECOND
        self.next_glance = self.events + GLANCE
        # Once that is over: the depth, the number and the file of the outermost line that runs.
        self.outermost: tuple[int, int, str] | None = None

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        known = self.known.get(id(code))
        if known is None:
            trace = self.trace_for(code) if self.is_theirs(code.co_filename) else None
            known = self.known[id(code)] = code, trace
        return known[1]

    def trace_for(self, code: CodeType) -> Any:
        function = Function(self.name_of(code.co_filename), code.co_name, code.co_firstlineno)
        see = self.see

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            self.events += 1
            if self.events >= self.next_glance and event == "line":
                self.glance(frame)
            see(function, frame, event, argument)
            return trace

        return trace

    def glance(self, frame: FrameType) -> None:
        if self.outermost is None:
            if self.events < self.last_event and time.process_time() < self.last_time:
                self.next_glance = self.events + GLANCE
                return
            self.last_event = self.events
        here = depth(frame), frame.f_lineno, frame.f_code.co_filename
        self.outermost = min(self.outermost or here, here)
        rounds = (self.events - self.last_event) // ROUND
        # At the head of the loop, no `except:` inside it can catch our exception.
        if rounds >= (1 if here == self.outermost else 2):
            _, number, filename = self.outermost
            self.stop = {"at": self.line(filename, number), "error": None}
            self.cut_short()


def import_numpy_untraced() -> None:
    """Tracing its import, in which no line is theirs, would be a quarter of each run."""
    plain_import = builtins.__import__

    def untraced_import(name: str, *arguments: Any, **options: Any) -> Any:
        if name != "numpy":
            return plain_import(name, *arguments, **options)
        builtins.__import__ = plain_import
        trace = sys.gettrace()
        sys.settrace(None)
        try:
            return plain_import(name, *arguments, **options)
        finally:
            sys.settrace(trace)

    builtins.__import__ = untraced_import


def printable(text: str) -> str:
    """Without the halves of characters that stand for bytes which are not UTF-8."""
    return text.encode(errors="replace").decode()


def depth(frame: FrameType | None) -> int:
    frames = 0
    while frame:
        frames += 1
        frame = frame.f_back
    return frames
