import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path

import onnx
import pytest
from models import NET, RECORDINGS, product

import netloupe


def test_export_takes_the_options_of_the_command():
    netloupe.export(NET, "python.svg", theme="dark", heat="macs", transparent=True, scale=2, scope=None)
    command = ["export", NET, "-o", "command.svg", "--theme", "dark", "--heat", "macs", "--transparent", "--scale", "2"]
    subprocess.run([sys.executable, "-m", "netloupe", *command], check=True)

    assert Path("python.svg").read_text() == Path("command.svg").read_text()


def test_a_model_exports_with_the_sizes_that_it_was_loaded_with():
    netloupe.load(product(), dims={"batch": 7}).export("m.json")

    assert [edge["label"] for edge in json.loads(Path("m.json").read_text())["edges"]] == ["7×4", "7×3"]


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("m.svg", {"colour": "red"}, "unknown option 'colour'"),
        ("m.gif", {}, ".html"),
        ("m.html", {"aspect": "16:9"}, "--aspect does not apply"),
        ("m.png", {"no_statistics": True}, "only to an .html page"),
    ],
)
def test_a_wrong_option_is_an_error(path, options, message):
    with pytest.raises(netloupe.Error, match=message):
        netloupe.export(NET, path, **options)
    assert not Path(path).exists()


def test_diff_of_a_model_with_itself_finds_nothing():
    same = netloupe.diff(NET, onnx.load(NET))

    assert not same
    assert same.complete
    assert {weight.sqnr_db for pair in same.layers for _, weight in pair.weights} == {math.inf}


def test_diff_finds_the_layer_whose_scale_was_doubled():
    names = ["net", "qdq_bad_scale"]
    found = netloupe.diff(
        *(RECORDINGS / f"{name}.onnx" for name in names), activations=[RECORDINGS / f"{name}.npz" for name in names]
    )

    assert found.differs
    assert (
        min((pair for pair in found.layers if pair.weights), key=lambda pair: pair.weights[0][1].sqnr_db).a == "third"
    )
    assert max(found.layers, key=lambda pair: pair.fall_db or 0).a == "third"
    assert "third" in str(found)


def test_the_page_of_a_comparison_never_replaces_a_model():
    Path("model.html").write_bytes(NET.read_bytes())

    with pytest.raises(netloupe.Error, match="model.html"):
        netloupe.diff(NET, "model.html").export("model.html")
    assert Path("model.html").read_bytes() == NET.read_bytes()


def test_start_returns_with_the_window_open():
    window = netloupe.start(NET, select="third")
    try:
        time.sleep(0.5)
        assert window.is_open
    finally:
        window.close()
    assert not window.is_open


def test_start_reports_what_is_wrong(monkeypatch):
    with pytest.raises(netloupe.Error, match="no such file"):
        netloupe.start("absent.onnx")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(netloupe.Error, match="no display.*-o model.html"):
        netloupe.start(NET)


def test_a_window_on_a_file_outlives_python():
    code = f"import netloupe; print(netloupe.start({str(NET)!r})._process.pid)"
    process = int(subprocess.check_output([sys.executable, "-c", code], timeout=60))
    time.sleep(0.5)

    assert "State:\tZ" not in Path(f"/proc/{process}/status").read_text()
    os.kill(process, 15)
