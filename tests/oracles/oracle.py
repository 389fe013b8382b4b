"""The command line that every runtime's oracle shares: it runs the trials, and prints what they covered."""

from __future__ import annotations

import argparse
import re
import shutil
import textwrap
from collections import Counter, defaultdict
from pathlib import Path
from typing import Callable, Iterable, Mapping

from judge import Verdict, judge
from program import ROOT
from trials import Maker, RefusedError, run_isolated


def operators_with_rules(format_folder: str) -> set[str]:
    operators: set[str] = set()
    for path in (ROOT / "formats" / format_folder).glob("*.rules"):
        for line in path.read_text().splitlines():
            if line and not line.startswith(("#", "\t", "words\t", "parameters\t")):
                operators.update(name.split("@")[0] for name in line.split("\t")[0].split())
    return operators


def print_list(title: str, names: Iterable[str]) -> None:
    listed = sorted(names)
    line = f"{title} {len(listed)}" + (": " + " ".join(listed) if listed else "")
    print(textwrap.fill(line, 120, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))


def parse_options(rounds: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", default="", help="a regular expression for the names of the trials to run")
    parser.add_argument("--rounds", type=int, default=rounds, help="how many points of each grid to try")
    parser.add_argument("--verbose", action="store_true", help="also show what is unknown, and what was refused")
    parser.add_argument("--loud", action="store_true", help="let the runtime print")
    return parser.parse_args()


def run_trial(maker: Maker, seed: str, folder: Path, options: argparse.Namespace) -> list[Verdict]:
    """Empty if the runtime refuses. The files of a trial that is shown are kept."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    verdicts: list[Verdict] = []
    try:
        trial = run_isolated(maker, seed, folder, not options.loud)
        verdicts = judge(trial)
    except RefusedError as error:
        if options.verbose:
            print(f"refused {seed}: {' '.join(str(error).split())[:300]}")
    shown = [v for v in verdicts if v.outcome == "wrong" or (options.verbose and v.outcome == "unknown")]
    for verdict in shown:
        print(f"{verdict.outcome} {verdict.operator}: {verdict.detail} ({trial.path} {' '.join(trial.options)})")
    if not shown:
        shutil.rmtree(folder)
    return verdicts


def run_oracle(
    title: str, format_folder: str, makers: Mapping[str, Maker], rounds: int, name_in_rules: Callable[[str], str] = str
) -> None:
    """Exits with 1 if any answer is wrong, or if none was checked."""
    options = parse_options(rounds)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    models = 0
    idle = []
    for name, maker in makers.items():
        if not re.search(options.only, name):
            continue
        models_before = models
        for number in range(options.rounds):
            seed = f"{name}-{number}"
            folder = ROOT / "build-oracles/trials" / format_folder / re.sub(r"[^\w.-]", "_", seed)
            verdicts = run_trial(maker, seed, folder, options)
            models += bool(verdicts)
            for verdict in verdicts:
                outcomes[name_in_rules(verdict.operator)][verdict.outcome] += 1
        if models == models_before:
            idle.append(name)
    total: Counter[str] = sum(outcomes.values(), Counter())
    print(
        f"{title}: {models} models; answers: {total['right']} right, {total['unknown']} unknown, {total['wrong']} wrong"
    )
    ruled = operators_with_rules(format_folder)
    print(f"  checked {len(ruled & set(outcomes))} of the {len(ruled)} operators that have a rule")
    if not options.only:
        print_list("unchecked", ruled - set(outcomes))
    print_list("unknown at times", (name for name, counts in outcomes.items() if counts["unknown"]))
    print_list("wrong", (name for name, counts in outcomes.items() if counts["wrong"]))
    print_list("trials that the runtime always refused", idle)
    raise SystemExit(1 if total["wrong"] or not total["right"] else 0)
