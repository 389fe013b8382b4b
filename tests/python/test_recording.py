"""Each real runtime is checked against another, or against its own ordinary run."""

import json
import sys
from pathlib import Path

import _tools
import numpy as np
import onnx
import pytest
from ai_edge_litert.interpreter import Interpreter
from models import FIXTURES, NET, RECORDINGS, model_of, product
from onnx import helper
from onnx.reference import ReferenceEvaluator

import netloupe

IMAGE = {"image": np.random.default_rng(2).normal(size=(1, 3, 6, 6)).astype(np.float32)}


def recorded(source, inputs):
    return dict(np.load(netloupe.record(source, inputs, "run.npz")))


def converted_to_mnn(model):
    onnx.save(model, "source.onnx")
    # The `mnnconvert` script would also try to send usage statistics.
    _tools.mnnconvert(["mnnconvert", "-f", "ONNX", "--modelFile", "source.onnx", "--MNNModel", "converted.mnn"])
    return "converted.mnn"


def test_onnx_runtime_gives_every_value():
    before = NET.read_bytes()
    values = recorded(NET, IMAGE)

    names = [node.output[0] for node in onnx.load(NET).graph.node]
    assert set(values) == {"image", *names}
    for name, expected in zip(names, ReferenceEvaluator(str(NET)).run(names, IMAGE)):
        np.testing.assert_allclose(values[name], expected, atol=1e-5)
    assert NET.read_bytes() == before


def test_onnx_weights_may_lie_in_another_file():
    Path("folder").mkdir()
    onnx.save(product(), "folder/m.onnx", save_as_external_data=True, location="m.bin", size_threshold=0)

    assert recorded("folder/m.onnx", {"x": np.ones((1, 4))})["y"].tolist() == [[18, 22, 26]]


def test_a_value_that_numpy_cannot_hold_is_left_out():
    nodes = [
        helper.make_node("Cast", ["x"], ["half"], to=onnx.TensorProto.BFLOAT16),
        helper.make_node("Cast", ["half"], ["y"], to=onnx.TensorProto.FLOAT),
    ]
    assert set(recorded(model_of(nodes, {"x": [2]}, {"y": [2]}), {"x": [1.0, 2.0]})) == {"x", "y"}


def test_mnn_agrees_with_onnx_runtime():
    expected = recorded(NET, IMAGE)
    values = recorded(converted_to_mnn(onnx.load(NET)), IMAGE)

    for name in ("/first_relu/out", "/sum/out", "/fourth_relu/out", "/head/out"):
        np.testing.assert_allclose(values[name], expected[name], atol=1e-4)


def test_mnn_takes_any_size_and_tells_several_results_apart():
    nodes = [
        helper.make_node("Exp", ["x"], ["e"], "exp"),
        helper.make_node("Split", ["e"], ["left", "right"], "split", axis=1),
        helper.make_node("Sub", ["left", "right"], ["y"], "sub"),
    ]
    x = np.arange(12, dtype=np.float32).reshape(3, 4) / 8
    values = recorded(converted_to_mnn(model_of(nodes, {"x": ["n", 4]}, {"y": None})), {"x": x})

    np.testing.assert_allclose(values["left"], np.exp(x[:, :2]), rtol=1e-3)
    np.testing.assert_allclose(values["right"], np.exp(x[:, 2:]), rtol=1e-3)


def test_mnn_gives_the_real_values_of_quantised_activations():
    Path("samples/0").mkdir(parents=True)
    np.savetxt("samples/0/image.txt", IMAGE["image"].ravel())
    Path("samples/0/input.json").write_text(
        json.dumps({"inputs": [{"name": "image", "shape": [1, 3, 6, 6]}], "outputs": ["/head/out"]})
    )
    Path("settings.json").write_text(
        json.dumps({"path": "samples/", "input_type": "sequence", "feature_quantize_method": "EMA"})
    )
    _tools.mnnquant(["mnnquant", converted_to_mnn(onnx.load(NET)), "int8.mnn", "settings.json"])
    assert "int8" in {layer.precision for layer in netloupe.load("int8.mnn").graph.layers}

    runs = [netloupe.record(NET, IMAGE, "a.npz"), netloupe.record("int8.mnn", IMAGE, "b.npz")]
    pairs = netloupe.diff(NET, "int8.mnn", activations=runs).layers

    compared = [pair.activation.sqnr_db for pair in pairs if pair.activation and pair.activation.sqnr_db is not None]
    assert len(compared) >= 5
    assert min(compared) > 20


def test_recordings_of_two_runtimes_find_the_damaged_layer():
    broken = RECORDINGS / "int8_bad_scale.mnn"
    runs = [netloupe.record(NET, IMAGE, "a.npz"), netloupe.record(broken, IMAGE, "b.npz")]

    pairs = netloupe.diff(NET, broken, activations=runs).layers
    assert max(pairs, key=lambda pair: pair.fall_db or 0).a == "third"


def test_runs_on_different_inputs_are_pointed_out():
    runs = [netloupe.record(NET, {"image": IMAGE["image"] + offset}, f"{offset}.npz") for offset in (0, 1)]

    assert "different inputs" in str(netloupe.diff(NET, NET, activations=runs))
    assert "different inputs" not in str(netloupe.diff(NET, NET, activations=[runs[0], runs[0]]))


@pytest.mark.parametrize("name", ["float", "int8"])
def test_litert_keeps_every_value(name):
    path = FIXTURES / "tflite" / f"{name}.tflite"
    plain = Interpreter(model_path=str(path))
    plain.allocate_tensors()
    (given,), (result,) = plain.get_input_details(), plain.get_output_details()
    x = (np.random.default_rng(3).normal(size=given["shape"]) * 20).astype(given["dtype"])
    plain.set_tensor(given["index"], x)
    plain.invoke()

    values = recorded(path, {given["name"]: x})
    np.testing.assert_allclose(
        values[result["name"]], plain.get_tensor(result["index"]), atol=1e-4 if name == "float" else 1
    )
    assert {value.name for node in netloupe.load(path).graph.nodes for value in node.outputs} <= set(values)


@pytest.mark.parametrize(
    ("path", "module", "package"),
    [(NET, "onnxruntime", "onnxruntime"), (RECORDINGS / "int8.mnn", "MNN", "MNN")],
)
def test_a_missing_runtime_is_named(path, module, package, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)

    with pytest.raises(ImportError, match=f"pip install {package}"):
        netloupe.record(path, IMAGE, "run.npz")


@pytest.mark.parametrize(
    ("source", "inputs", "path", "message"),
    [
        (NET, {"x": IMAGE["image"]}, "run.npz", r"inputs are \['image'\]"),
        (NET, {"image": np.ones((1, 2))}, "run.npz", "rank"),
        (NET, IMAGE, "run.onnx", "must end in .npz"),
        (RECORDINGS / "net.npz", {}, "run.npz", "only ONNX, MNN and TensorFlow Lite"),
    ],
)
def test_a_mistake_is_an_error_and_writes_nothing(source, inputs, path, message):
    with pytest.raises(netloupe.Error, match=message):
        netloupe.record(source, inputs, path)
    assert not Path(path).exists()


def test_the_model_is_never_written_over():
    Path("model.npz").write_bytes(NET.read_bytes())

    with pytest.raises(netloupe.Error, match="the model itself"):
        netloupe.record("model.npz", IMAGE, "model.npz")
