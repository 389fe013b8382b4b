"""Judges shapes, dtypes and MACs by MindSpore Lite's runtime."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Callable

import mindspore_lite as mslite
import onnx
from converted_networks import NETWORKS, Network
from mslite_layer_cases import LAYER_CASES
from mslite_runtime import load, operator_maker, run
from mslite_tensor_cases import TENSOR_CASES
from oracle import run_oracle
from trials import Maker, Trial

QUANTISATION = "[common_quant_param]\nquant_type=WEIGHT_QUANT\nbit_num=8\nmin_quant_weight_size=0\n"


def convert(net: Network, folder: Path, has_open_batch: bool) -> Path:
    onnx.save(net.model(has_open_batch), str(folder / "model.onnx"))
    converter = mslite.Converter()
    converter.save_type = mslite.ModelType.MINDIR_LITE
    weights = net.random.choice(["float", "float", "half", "codes"])
    converter.weight_fp16 = weights == "half"
    (folder / "settings.cfg").write_text(QUANTISATION)
    settings = str(folder / "settings.cfg") if weights == "codes" else ""
    converter.convert(mslite.FmkType.ONNX, str(folder / "model.onnx"), str(folder / "model"), "", settings)
    return folder / "model.ms"


def converted_maker(build: Callable[[Network], object]) -> Maker:
    """With an open batch the file stores no shapes, so the rules must give them."""

    def make(random: Random, folder: Path) -> Trial:
        net = Network(random)
        build(net)
        is_open = random.random() < 0.5
        path = convert(net, folder, is_open)
        model = load(path)
        sizes = {
            tensor.name: [net.inputs[tensor.name][0], *tensor.shape[1:]] for tensor in model.get_inputs() if is_open
        }
        results = run(model, sizes)
        options = [f"--input={name}={'x'.join(map(str, shape))}" for name, shape in sizes.items()]
        return Trial(path, results, net.macs(results), options)

    return make


def main() -> None:
    makers = {kind: operator_maker(kind, draw) for kind, draw in {**TENSOR_CASES, **LAYER_CASES}.items()}
    # The converter takes only images of two spatial axes, and lacks the rest.
    lacking = ("_1d", "_3d", "rnn", "gru", "sized_transposed_convolution", "branch")
    convertible = {name: build for name, build in NETWORKS.items() if not name.endswith(lacking)}
    makers.update({f"onnx.{name}": converted_maker(build) for name, build in convertible.items()})
    run_oracle(f"MindSpore Lite {mslite.__version__}", "mslite", makers, 4)


if __name__ == "__main__":
    main()
