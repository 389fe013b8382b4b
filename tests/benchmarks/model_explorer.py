"""Times one opening of an ONNX model in Google's Model Explorer."""

from __future__ import annotations

import json
import socket
import subprocess
import sys
import time
import urllib.parse
from pathlib import Path

import browser
from commands import Result

# Its check for a newer version is left out, so that nothing leaves the machine.
SERVE = """
import sys
from model_explorer import server
server._check_new_version = lambda *_: {}
server.start(host="127.0.0.1", port=int(sys.argv[1]), extensions=["model_explorer_onnx"], no_open_in_browser=True)
"""

NOTE_THE_END = """new MutationObserver((_, observer) => {
    if (!document.querySelector('webgl-renderer canvas')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.log('drawn ' + Date.now())));
}).observe(document, {childList: true, subtree: true});"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    sys.exit("Model Explorer did not start")


def first_picture(model: Path, timeout: float) -> Result:
    """From asking for the page to the first frame of its renderer, which shows the outermost groups closed."""
    port = free_port()
    data = json.dumps({"models": [{"url": str(model.resolve()), "adapterId": "onnx_adapter"}]})
    with subprocess.Popen(
        [sys.executable, "-c", SERVE, str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            wait_for(server, port)
            with browser.loopback_page() as page:
                page.add_init_script(NOTE_THE_END)
                address = f"http://127.0.0.1:{port}/?data={urllib.parse.quote(data)}"
                return browser.time_until_drawn(page, lambda: page.goto(address, wait_until="commit"), timeout)
        finally:
            server.kill()
