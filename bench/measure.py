"""Runs the program once, and says what that cost."""

import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable


@dataclass
class Cost:
    status: int
    messages: str
    seconds: float
    cpu_seconds: float  # With that of its own children.
    megabytes: float  # The peak of its largest process.


def run(program: Path, command: str, folder: Path, cap: int | None = None) -> Cost:
    """`cap` bounds the address space, in bytes, as `ulimit -v` does."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if cap is not None:
            resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        with subprocess.Popen([str(program), *command.split()], cwd=folder, preexec_fn=limit,
                              stdout=subprocess.DEVNULL, stderr=errors) as child:
            _, status, usage = os.wait4(child.pid, 0)
        taken = time.perf_counter() - start
        errors.seek(0)
        return Cost(os.waitstatus_to_exitcode(status), errors.read().decode(errors="replace"),
                    taken, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


Content = bytes | str | int  # A number is that many zeros, which take no room on the disk.
Files = dict[str, Callable[[], Content]]


def write(files: Files, folder: Path) -> None:
    """In another process, since a program's peak memory starts from that of its parent."""

    def work() -> None:
        for name, make in files.items():
            content = make()
            with open(folder / name, "wb") as file:
                if isinstance(content, int):
                    file.truncate(content)
                else:
                    file.write(content.encode() if isinstance(content, str) else content)

    writer = multiprocessing.get_context("fork").Process(target=work)
    writer.start()
    writer.join()
    if writer.exitcode != 0:
        sys.exit(f"error: cannot write {', '.join(files)}")
