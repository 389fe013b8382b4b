"""Judges the shapes and MACs of MegEngine's dumps and traced modules by MegEngine's own runtime."""

from __future__ import annotations

from functools import partial

import megengine_layers
import megengine_tensors
from megengine_layouts import LAYOUTS, layout_trial
from megengine_runtime import dump_trial, traced_trial
from oracle import run_oracle
from trials import Maker

if __name__ == "__main__":
    cases = {**megengine_layers.CASES, **megengine_tensors.CASES}
    makers: dict[str, Maker] = {f"dump-{name}": partial(dump_trial, case) for name, case in cases.items()}
    makers.update({f"traced-{name}": partial(traced_trial, case) for name, case in cases.items()})
    makers.update({f"dump-{name}": partial(dump_trial, case) for name, case in megengine_layers.DUMP_CASES.items()})
    makers.update({f"dump-{name}": partial(dump_trial, case) for name, case in megengine_tensors.DUMP_CASES.items()})
    makers.update({f"layout-{name}": partial(layout_trial, name) for name in LAYOUTS})
    run_oracle("MegEngine", "megengine", makers, rounds=3, name_in_rules=lambda name: name.split(":")[-1])
