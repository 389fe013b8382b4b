"""Compares what Netloupe says of a trial's model with what the runtime gave."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Iterator

from program import info, verdict
from trials import Observed, Trial


@dataclass
class Verdict:
    operator: str
    # "right", "unknown" (in whole or in part) or "wrong".
    outcome: str
    detail: str = ""


def operator_of(node: Any) -> str:
    domain = node.get("domain", "")
    return str(node["type"] if domain in ("", "ai.onnx") else f"{domain}:{node['type']}")


def evaluated(size: Any, sizes: dict[str, int]) -> Any:
    if not isinstance(size, str) or not sizes or not set(re.findall(r"[a-z]\w*", size)) <= {"min", "max", *sizes}:
        return size
    return eval(size, {"__builtins__": {}, "min": min, "max": max, **sizes})


def outcome_for(value: Any, observed: Observed, sizes: dict[str, int]) -> str:
    dtype = value.get("dtype") if observed.dtype else None
    stated = value.get("shape")
    shape = verdict(stated and [evaluated(size, sizes) for size in stated], observed.shape)
    if shape == "wrong" or dtype not in (None, observed.dtype):
        return "wrong"
    return "right" if shape == "full" and dtype == observed.dtype else "unknown"


def judge_values(graph: Any, trial: Trial) -> Iterator[Verdict]:
    producers = {output: node for node in graph["nodes"] for output in node["outputs"]}
    by_name = {value["name"]: index for index, value in enumerate(graph["values"])}
    for key, observed in trial.results.items():
        index = graph["outputs"][key] if isinstance(key, int) else by_name[key]
        value = graph["values"][index]
        operator = operator_of(producers[index]) if index in producers else "(no operator)"
        detail = f"{key} is {value.get('dtype')} {value.get('shape')}, and in the runtime "
        yield Verdict(
            operator, outcome_for(value, observed, trial.sizes), f"{detail}{observed.dtype} {list(observed.shape)}"
        )


def judge_macs(report: Any, macs: int) -> Iterator[Verdict]:
    counted = report["totals"]["macs"]
    gaps = report["totals"]["macs_uncounted_nodes"]
    outcome = "wrong"
    if gaps and counted <= macs:
        outcome = "unknown"
    elif not gaps and counted == macs:
        outcome = "right"
    nodes = report["graphs"][0]["nodes"]
    working = [node for node in nodes if {"macs", "macs_uncounted_nodes"} & set(node.get("cost", {}))]
    if outcome != "right":
        for node in working or nodes:
            yield Verdict(operator_of(node), outcome, f"{counted} MACs and {gaps} uncounted nodes, where {macs} are")


def judge(trial: Trial) -> list[Verdict]:
    try:
        report = info(trial.path, *trial.options)
    except RuntimeError as error:
        return [Verdict("(opening)", "wrong", str(error))]
    verdicts = list(judge_values(report["graphs"][0], trial))
    if trial.macs is not None:
        verdicts += judge_macs(report, trial.macs)
    # The model ran, so a complaint about it is a wrong answer. Stored shapes can hide a wrong rule in no other way.
    for warning in report["warnings"]:
        if warning["code"] in trial.true_warnings:
            continue
        place = warning.get("place", {})
        nodes = report["graphs"][place.get("graph", 0)]["nodes"]
        operator = operator_of(nodes[place["node"]]) if "node" in place else "(opening)"
        verdicts.append(Verdict(operator, "wrong", warning["message"]))
    return verdicts
