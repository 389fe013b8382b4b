import gc
import io
import os
import shutil
import subprocess
import sys
import tempfile

import numpy as np
import onnx
import pytest
from models import FIXTURES, NET, RECORDINGS, product
from onnx import numpy_helper

import netloupe


def test_the_graph_is_what_onnx_reads():
    expected = onnx.load(NET).graph
    model = netloupe.load(NET)

    assert model.format == "onnx"
    assert [(node.name, node.type) for node in model.graph.nodes] == [
        (node.name, node.op_type) for node in expected.node
    ]
    assert [value.name for value in model.graph.node("third").inputs] == list(expected.node[4].input)
    assert model.graph.node("third").attributes["pads"] == [1, 1, 1, 1]
    assert model.totals.parameters == sum(np.prod(tensor.dims) for tensor in expected.initializer)


def test_values_know_their_shapes_and_their_nodes():
    value = netloupe.load(NET).graph.value("/first_relu/out")

    assert (value.dtype, value.shape, value.is_stored) == ("float32", (1, 6, 6, 6), False)
    assert value.producer.name == "first_relu"
    assert [node.name for node in value.consumers] == ["second", "sum"]


def test_layers_have_parts_and_weights():
    layer = netloupe.load(NET).graph.layer("fourth")

    assert layer.parts == ["Conv", "ReLU"]
    assert [(weight.role, weight.shape) for weight in layer.weights] == [("weight", (10, 6, 3, 3)), ("bias", (10,))]
    assert layer.nodes[0].cost.macs == 10 * 6 * 3 * 3 * 6 * 6


def test_a_cost_that_is_unknown_is_none_until_sizes_are_given():
    model = netloupe.load(product())

    assert model.graph.outputs[0].shape == ("batch", 3)
    assert model.totals.macs is None
    assert model.graph.nodes[0].cost.macs is None
    assert netloupe.load(product(), dims={"batch": 5}).totals.macs == 60
    assert netloupe.load(model, inputs={"x": np.zeros((2, 4)).shape}).totals.macs == 24


def test_every_tensor_equals_onnx():
    model = netloupe.load(NET)
    for tensor in onnx.load(NET).graph.initializer:
        np.testing.assert_array_equal(model.tensor(tensor.name), numpy_helper.to_array(tensor), strict=True)
        np.testing.assert_array_equal(model.tensor(model.graph.value(tensor.name)), numpy_helper.to_array(tensor))


def test_codes_are_dequantised_on_request():
    model = netloupe.load(RECORDINGS / "qdq.onnx")
    codes = model.tensor("third.weight_quantized")

    assert codes.dtype == np.int8
    real = codes * model.tensor("third.weight_scale")
    np.testing.assert_allclose(model.tensor("third.weight_quantized", dequantize=True), real, rtol=1e-6)


class SavesItself:
    def save(self, path):
        shutil.copy(NET, path)


@pytest.mark.parametrize(
    "source",
    [
        str(NET),
        NET.read_bytes(),
        memoryview(NET.read_bytes()),
        io.BytesIO(NET.read_bytes()),
        onnx.load(NET),
        SavesItself(),
    ],
    ids=lambda source: type(source).__name__,
)
def test_any_source_gives_the_same_model(source):
    assert netloupe.load(source).totals == netloupe.load(NET).totals


@pytest.mark.parametrize(
    "path", [RECORDINGS / "int8.mnn", FIXTURES / "tflite" / "float.tflite"], ids=lambda path: path.suffix
)
def test_bytes_need_no_name_to_be_recognised(path):
    assert netloupe.load(path.read_bytes()).format == path.suffix[1:]


def test_a_state_dict_of_arrays_may_be_nested_and_have_any_names():
    model = netloupe.load({"file": np.ones(3), "--help": np.zeros(2), "head": {"bias": np.arange(4)}, "none": None})

    assert model.totals.macs is None
    assert model.totals.parameters == 9
    assert model.tensor("head.bias").tolist() == [0, 1, 2, 3]
    assert model.tensor("--help").tolist() == [0, 0]


def test_objects_of_pytorch():
    torch = pytest.importorskip("torch")
    module = torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.ReLU())
    program = netloupe.load(torch.export.export(module, (torch.ones(2, 4),)))

    assert [layer.parts for layer in program.graph.layers] == [["Linear", "ReLU"]]
    assert program.totals.macs == 24
    for source in (module, module.state_dict()):
        np.testing.assert_array_equal(netloupe.load(source).tensor("0.weight"), module[0].weight.detach())


def test_errors_have_the_message_of_the_program(tmp_path):
    (tmp_path / "text.onnx").write_text("no model")
    said = subprocess.run(
        [sys.executable, "-m", "netloupe", "info", tmp_path / "text.onnx"], capture_output=True, text=True
    )

    with pytest.raises(netloupe.Error) as raised:
        netloupe.load("text.onnx")
    assert (said.returncode, said.stderr) == (2, f"netloupe: {raised.value}\n")
    with pytest.raises(netloupe.Error, match="nothing"):
        netloupe.load(NET).tensor("nothing")
    with pytest.raises(TypeError, match="not <class 'int'>"):
        netloupe.load(3)
    with pytest.raises(KeyError):
        netloupe.load(NET).graph.node("nothing")


def test_missing_weights_are_a_warning_and_then_an_error(tmp_path):
    onnx.save(product(), "m.onnx", save_as_external_data=True, location="m.bin", size_threshold=0)
    (tmp_path / "m.bin").unlink()

    with pytest.warns(netloupe.ModelWarning, match="m.bin"):
        model = netloupe.load("m.onnx")
    assert "m.bin" in model.warnings[0]
    with pytest.raises(netloupe.Error, match="m.bin"):
        model.tensor("w")


def test_a_file_that_has_changed_gives_no_answer_of_another_model(monkeypatch):
    onnx.save(product(), "-m.onnx")
    model = netloupe.load("-m.onnx")
    path = os.path.abspath("-m.onnx")
    monkeypatch.chdir("/")
    assert model.tensor("w").shape == (4, 3)

    shutil.copy(NET, path)
    with pytest.raises(netloupe.Error, match="has changed"):
        model.tensor("w")


def test_the_copy_of_a_model_in_memory_goes_with_the_model(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    model = netloupe.load(netloupe.load(product()), dims={"batch": 1})
    gc.collect()
    assert model.tensor("w").sum() == 66

    del model
    gc.collect()
    assert list(tmp_path.glob("netloupe-*")) == []


def test_importing_needs_no_other_package():
    code = "import sys, netloupe; print(sorted({'numpy', 'onnx', 'socket'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
