"""Judges the rules for ONNX and .ort files by ONNX Runtime."""

import onnx_conversions  # noqa: F401
import onnx_elements  # noqa: F401
import onnx_extensions  # noqa: F401
import onnx_products  # noqa: F401
import onnx_shaping  # noqa: F401
import onnx_windows  # noqa: F401
from onnx_cases import MAKERS
from oracle import run_oracle

run_oracle("ONNX Runtime", "onnx", MAKERS, rounds=16)
