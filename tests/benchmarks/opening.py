"""The time to the first picture of ordinary models."""

from __future__ import annotations

import statistics
from functools import partial
from pathlib import Path
from typing import Callable

import commands
import contenders
import made_models
import model_explorer
from commands import Result

FLAT = "--groups none --detail operators"


def median_of(measure: Callable[[], Result], runs: int, seconds_allowed: float) -> Result:
    """Repeats only while there is time for another run."""
    results = [measure()]
    while len(results) < runs and not results[-1].failure and (len(results) + 1) * results[0].seconds < seconds_allowed:
        results.append(measure())
    return commands.median(results)


def flat_picture(program: Path, model: Path) -> Result:
    return median_of(lambda: commands.first_frame(program, model, FLAT), 7, 60)


def both_views(program: Path, model: Path) -> list[Result]:
    return commands.in_turns([partial(commands.first_frame, program, model, view) for view in ("", FLAT)], 5)


def report_beside_others(program: Path, models: list[Path], folder: Path) -> None:
    commands.print_head(
        "Model", "Netloupe", "Flat", "Netron", "To Netloupe", "To flat", "Model Explorer", "To Netloupe", "`dot` alone"
    )
    with contenders.netron_server() as address:
        for model in [*models, made_models.write_layers(folder / "1.7 GB inline.onnx", 1458, "inline")]:
            # The machine has slow seconds, so these short runs are spread over the time that the others take.
            bursts = [both_views(program, model)]
            netron = median_of(partial(contenders.netron_in_chromium, address, model, 90), 3, 20)
            bursts.append(both_views(program, model))
            is_onnx = model.suffix == ".onnx"
            other = median_of(partial(model_explorer.first_picture, model, 90), 3, 8) if is_onnx else None
            dot = median_of(partial(contenders.plain_dot, program, model, folder, 10), 3, 4)
            bursts.append(both_views(program, model))
            ours, flat = (commands.median(results) for results in zip(*bursts))
            explorer = [other, commands.ratio(other, ours)] if other else ["", ""]
            ratios = [commands.ratio(netron, own) for own in (ours, flat)]
            commands.print_row(model.stem, ours, flat, netron, *ratios, *explorer, dot)


def report_alone(program: Path, models: list[Path], folder: Path) -> None:
    made = [made_models.write_chain(folder / f"chain of {nodes}.onnx", nodes) for nodes in (10_000, 100_000)]
    made += [made_models.write_layers(folder / f"20 GB {place}.onnx", 5000, place) for place in ("external", "absent")]
    made += [made_models.write_safetensors(folder / "20 GB safetensors"), made_models.write_gguf(folder / "20 GB GGUF")]
    commands.print_head("Model", "Netloupe")
    for model in models + made:
        commands.print_row(model.stem, flat_picture(program, model))


def report_layers(program: Path, models: list[Path]) -> None:
    commands.print_head("Model", "As operators", "As layers", "Ratio")
    for model in models:
        levels = [
            partial(commands.first_frame, program, model, f"--detail {level}") for level in ("operators", "layers")
        ]
        operators, layers = commands.in_turns(levels, 11)
        commands.print_row(model.stem, operators, layers, commands.ratio(layers, operators))


def report_comparing(program: Path, models: list[Path]) -> None:
    """A model against itself, which pairs every layer and reads every weight."""
    commands.print_head("Model", "`info --json`", "`diff --json`", "Ratio")
    for model in models:
        both = [partial(commands.run, program, *words, model, "--json") for words in (["info"], ["diff", model])]
        info, diff = commands.in_turns(both, 5)
        commands.print_row(model.stem, info, diff, commands.ratio(diff, info))


def report_against_earlier(program: Path, earlier: Path, folder: Path) -> None:
    """Every file that both can draw, as each shows it by default. The slowest are measured again, and longer."""

    def ratio_for(model: Path, runs: int) -> float:
        now, before = commands.in_turns([partial(commands.first_frame, one, model) for one in (program, earlier)], runs)
        return 0 if now.failure or before.failure else now.seconds / before.seconds

    ratios = {model: ratio_for(model, 5) for model in sorted(folder.rglob("*")) if model.is_file()}
    ratios = {model: ratio for model, ratio in ratios.items() if ratio > 0}
    commands.print_head("Against the earlier program", "Ratio of times")
    commands.print_row(f"the median of {len(ratios)} files", f"{statistics.median(ratios.values()):.2f}")
    for model in sorted(ratios, key=lambda model: -ratios[model])[:10]:
        commands.print_row(model.name, f"{ratio_for(model, 31):.2f}")
