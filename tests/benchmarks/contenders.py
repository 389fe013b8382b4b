"""Times one opening of a model in Netron, or by Graphviz alone."""

from __future__ import annotations

import contextlib
import functools
import http.server
import json
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Iterator

import browser
import netron
from commands import Result

NOTE_THE_END = """addEventListener('load', () => new MutationObserver(() => {
    if (!document.body.matches('.default, .alert')) return;
    requestAnimationFrame(() => setTimeout(() => console.log('drawn ' + Date.now())));
}).observe(document.body, {attributes: true}));"""


def plain_dot(program: Path, model: Path, folder: Path, timeout: float) -> Result:
    """Gives dot the same boxes and edges as one graph."""
    geometry_path = folder / "geometry.json"
    subprocess.run([program, "export", model, "--groups", "none", "-o", geometry_path], check=True, capture_output=True)
    geometry = json.loads(geometry_path.read_text())
    lines = [
        f"{index} [width={box['width'] / 72} height={box['height'] / 72}]"
        for index, box in enumerate(geometry["boxes"])
        if box["kind"] != "connector"
    ]
    lines += [f"{edge['from']} -> {edge['to']}" for edge in geometry["edges"]]
    source = 'digraph { node [shape=box fixedsize=true label=""]\n' + "\n".join(lines) + "}"
    start = time.perf_counter()
    try:
        run = subprocess.run(["dot", "-Tplain"], input=source.encode(), capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return Result(timeout, failure="stopped")
    return Result(time.perf_counter() - start, failure="failed" if run.returncode else "")


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


@contextlib.contextmanager
def netron_server() -> Iterator[str]:
    handler = functools.partial(QuietHandler, directory=str(Path(netron.__file__).parent))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def netron_in_chromium(address: str, model: Path, timeout: float) -> Result:
    """From choosing the file to the frame after the graph is drawn. The browser's start does not count."""
    with browser.loopback_page() as page:
        # Without this cookie Netron asks a geolocation service.
        page.context.add_cookies([{"name": "consent", "value": "1", "url": address}])
        page.add_init_script(NOTE_THE_END)
        page.goto(address + "/index.html")
        page.wait_for_selector("body[class=welcome]", state="attached")
        result = browser.time_until_drawn(page, lambda: page.set_input_files("#open-file-dialog", str(model)), timeout)
        if not result.failure and not page.query_selector("#origin .node"):
            result.failure = "failed"
    return result
