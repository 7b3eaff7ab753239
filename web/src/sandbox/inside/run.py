"""Runs the learner's program as `python main.py` would, among files that all hold the grid."""

import atexit
import builtins
import contextlib
import importlib.util
import io
import json
import linecache
import os
import re
import site
import sys
import tempfile
import traceback
import types
from collections.abc import Iterable
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any, NamedTuple, NotRequired, Protocol, TypedDict

from _gaps import gap_of_error, gap_of_event, start_afresh

STDIN = "/tmp/stdin"
WATCHER = "dumbo_watcher"
# Python itself looks for these: modules, and translations of its messages.
CODE = (".py", ".pyc", ".mo")


class WatchOrder(TypedDict):
    order: str
    script: list[tuple[str, str]]


class Job(TypedDict):
    """As in `protocol.ts`."""

    files: dict[str, str]
    main: str
    input: str
    args: list[str]
    watch: NotRequired[WatchOrder | None]


class Channel(Protocol):
    """As in `channel.ts`."""

    def read(self, name: str | None) -> None: ...
    def search(self) -> Iterable[str]: ...
    def reply(self, text: str) -> None: ...
    def lack(self, missing: str) -> None: ...


class Serving(NamedTuple):
    job: Job
    channel: Channel
    folder: str


Crash = dict[str, str | int | None]

sys.dont_write_bytecode = True
real_exists = os.path.exists
real_isfile = os.path.isfile
# The run at hand, and the files that were made for it.
serving: Serving | None = None
made: list[str] = []
# Those that were made to be listed, in any run.
made_folders: set[str] = set()


def on_event(event: str, args: tuple[Any, ...]) -> None:
    """Makes a file or a folder just before it is needed."""
    global serving
    if not serving:
        return
    if gap := gap_of_event(event, args):
        serving.channel.lack(gap)
    # An import lists folders too.
    is_listing = event in ("os.listdir", "os.scandir") and sys._getframe(1).f_code.co_name != "_fill_cache"
    if event not in ("open", "os.chdir") and not is_listing:
        return
    if args[0] == 0:
        serving.channel.read(None)
    if isinstance(args[0], int):
        return
    path = os.fsdecode(args[0] or ".")
    # What we do here is no event of theirs.
    was = serving
    serving = None
    try:
        if event == "open":
            before_opening(path, args[2], was)
        elif is_listing:
            before_listing(path, was)
        else:
            os.makedirs(path, exist_ok=True)
    finally:
        serving = was


def before_opening(path: str, flags: int, run: Serving) -> None:
    if path.endswith(CODE) or path.startswith("/lib/python"):
        return
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    if not flags & (os.O_WRONLY | os.O_CREAT):
        name = re.split(r"[/\\]", path)[-1]
        run.channel.read(None if path == "/dev/stdin" else name)
        provide(path, name, run.job)


def before_listing(path: str, run: Serving) -> None:
    folder = os.path.abspath(path)
    if not real_exists(folder):
        os.makedirs(folder)
        made_folders.add(folder)
    if folder == run.folder or folder in made_folders:
        for name in run.channel.search():
            provide(f"{path}/{name}", name, run.job)


def provide(path: str, name: str, job: Job) -> None:
    if not real_exists(path):
        write(path, job["files"].get(name, job["input"]))
        made.append(os.path.abspath(path))


def stat(path: Any, *, follow_symlinks: bool = True) -> os.stat_result:
    """A program may ask for the size of its input before it opens it, and that is no event."""
    if not real_exists(path):
        open(path).close()
    return os.stat(path, follow_symlinks=follow_symlinks)


sys.addaudithook(on_event)
Path.stat = stat  # type: ignore[assignment]
os.path.getsize = lambda filename: stat(filename).st_size


def write(path: str, text: str) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.write(text)


class Stdin(io.FileIO):
    """Tells of a read at once, since the program may never end."""

    def tell_of_read(self) -> None:
        if serving:
            serving.channel.read(None)

    def readinto(self, buffer: Any) -> int | None:
        self.tell_of_read()
        return super().readinto(buffer)

    def readall(self) -> bytes:
        self.tell_of_read()
        return super().readall()


class Finder:
    """Finds their modules under whatever packages they are imported from."""

    def __init__(self, folder: str, files: dict[str, str]) -> None:
        self.folder = folder
        self.modules = {name[:-3] for name in files if name.endswith(".py")}
        self.packages: set[str] = set()
        imports = r"^\s*(?:from\s+([\w.]+)\s+)?import\s+\(?\s*([\w., ]+)"
        for package, names in re.findall(imports, "\n".join(files.values()), re.M):
            for name in re.findall(r"[\w.]+", names):
                parts = f"{package}.{name}".strip(".").split(".")
                last = max((at for at, part in enumerate(parts) if part in self.modules), default=0)
                self.packages.update(".".join(parts[: at + 1]) for at in range(last))

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        last = name.rpartition(".")[2]
        if name in self.packages:
            return ModuleSpec(name, None, is_package=True)
        if last in self.modules and (not path or name.rpartition(".")[0] in self.packages):
            return importlib.util.spec_from_file_location(name, f"{self.folder}/{last}.py")
        return None


def describe(error: BaseException, folder: str) -> Crash:
    """Prints the traceback without our frames, and gives the crash."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith("<")]
    print("".join(told.format()).replace(f"{folder}/", ""), end="", file=sys.stderr)
    places = [(frame.filename, frame.lineno) for frame in told.stack]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    crash: Crash = {"status": type(error).__name__}
    for file, line in places:
        if file.startswith(folder):
            crash |= {"file": os.path.basename(file), "line": line}
    return {**crash, **gap_of_error(error)}


def tracer_for(watch: WatchOrder, channel: Channel) -> Any:
    """The kit's watching script. It is installed for the first run that needs it."""
    if WATCHER not in sys.modules:
        for name, text in watch["script"]:
            path = Path(site.getsitepackages()[0], name)
            path.parent.mkdir(exist_ok=True)
            write(str(path), text)
        importlib.invalidate_caches()
    tracer = importlib.import_module(WATCHER).tracer_for(json.loads(watch["order"]))
    tracer.on_end = lambda reply: channel.reply(json.dumps(reply))
    return tracer


def execute(job: Job, folder: str, tracer: Any) -> Crash | None:
    path = f"{folder}/{job['main']}"
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    sys.argv = [path, *job["args"]]
    try:
        code = compile(job["files"][job["main"]], path, "exec")
        with tracer or contextlib.nullcontext():
            exec(code, vars(main))
    except SystemExit as leaving:
        if leaving.code:
            is_number = isinstance(leaving.code, int)
            if not is_number:
                print(leaving.code, file=sys.stderr)
            return {"status": f"exit status {leaving.code if is_number else 1}"}
    except BaseException as error:
        return describe(error, folder)
    finally:
        atexit._run_exitfuncs()
    return None


def run(order: str, channel: Channel) -> str:
    """Gives the crash, as JSON. The next run finds nothing of this one."""
    global serving
    job: Job = json.loads(order)
    folder = tempfile.mkdtemp() + "/advent/2021/day11"
    os.makedirs(folder)
    os.chdir(folder)
    for name, text in job["files"].items():
        write(name, text)

    write(STDIN, job["input"])
    os.remove("/dev/stdin")
    os.symlink(STDIN, "/dev/stdin")
    stdin = os.open(STDIN, os.O_RDONLY)
    # If the last run closed standard input, this has taken its number.
    stdin = stdin or os.dup(stdin)
    os.dup2(stdin, 0)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Stdin(0, closefd=False)), encoding="utf-8")
    streams = [open(fd, "w", buffering=1, encoding="utf-8", closefd=False) for fd in (1, 2)]
    sys.stdout, sys.stderr = streams

    # A program may look for its input before it opens it.
    os.path.exists = lambda path: real_exists(path) or not str(path).endswith(CODE)
    os.path.isfile = lambda path: real_isfile(path) or not real_exists(path) and os.path.exists(path)
    # Pyodide has imported it, and its handlers would keep the streams of this run.
    for name in [name for name in sys.modules if name.partition(".")[0] == "logging"]:
        del sys.modules[name]
    watch = job.get("watch")
    tracer = tracer_for(watch, channel) if watch else None
    modules = dict(sys.modules)
    names = dict(vars(builtins))
    paths = list(sys.path)
    finders = list(sys.meta_path)
    depth = sys.getrecursionlimit()
    finder = Finder(folder, job["files"])
    sys.meta_path.append(finder)
    sys.path[0] = folder
    start_afresh()
    serving = Serving(job, channel, folder)
    try:
        return json.dumps(execute(job, folder, tracer))
    finally:
        serving = None
        for stream in streams:
            stream.close()
        if os.lseek(stdin, 0, os.SEEK_CUR) > 0:
            channel.read(None)
        os.close(stdin)
        os.path.exists = real_exists
        os.path.isfile = real_isfile
        while made:
            if real_exists(path := made.pop()):
                os.remove(path)
        for name in sys.modules.keys() - modules.keys():
            del sys.modules[name]
        sys.modules.update(modules)
        vars(builtins).update(names)
        sys.path[:] = paths
        sys.meta_path[:] = finders
        sys.setrecursionlimit(depth)
        linecache.clearcache()
