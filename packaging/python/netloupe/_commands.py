"""The window, and pictures."""

from __future__ import annotations

import os
import subprocess
import tempfile
import threading

from ._program import Error, FilePath, Option, command_line, failure, run
from ._sources import ModelFile, file_of


def export(source: object, path: FilePath, **options: Option) -> None:
    """Writes a picture or a page: .png, .svg, .pdf, .html, .dot, or .json for the geometry.

    The source is a `Model`, or anything that `load` takes. The options are those of `netloupe export`, with
    underscores for dashes, such as `theme="dark"`, `heat="macs"` or `transparent=True`.
    """
    file = file_of(source).with_options({**options, "output": os.path.expanduser(path)})
    run(command_line(["export"], [file.path], file.options))


class Window:
    """What `start` gives. The window stays open if this is dropped."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process

    @property
    def is_open(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> None:
        """Returns once the user has closed it."""
        self._process.wait()

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()


def _keep_until_closed(process: subprocess.Popen[bytes], _file: ModelFile | None) -> None:
    process.wait()


def start(source: object = None, **options: Option) -> Window:
    """Opens a window, and returns while it loads. Raises `Error` if there is no display.

    The source is a `Model`, or anything that `load` takes. The options are those of the command, such as
    `select="conv1"`. A window on a file outlives Python. For a model in memory, Python ends once it is closed.
    """
    file = None if source is None else file_of(source).with_options(options)
    if file and not file.path.exists():
        raise Error(f"{file.path}: there is no such file")
    words = command_line(["--report-window"], [file.path] if file else [], file.options if file else options)
    with tempfile.TemporaryFile() as report:
        # In a session of its own, it survives the interruption of a notebook's cell.
        process = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=report, start_new_session=True
        )
        assert process.stdout is not None
        with process.stdout:
            has_opened = bool(process.stdout.readline())
        if not has_opened:
            status = process.wait()
            report.seek(0)
            raise failure(status, report.read())
    needs_python = file is not None and file.is_temporary
    threading.Thread(target=_keep_until_closed, args=(process, file), daemon=not needs_python).start()
    return Window(process)
