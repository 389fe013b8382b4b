"""Judges the shapes and MACs of Keras models, in both kinds of file, by loading and running them."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random

import keras
import tensorflow as tf
from keras_cases import CASES, DrawCase, frozen, macs_in, observed_in
from oracle import run_oracle
from trials import Trial


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    case = draw(random)
    given = keras.Input(case.shape[1:], name="x")
    path = folder / random.choice(["model.keras", "model.h5"])
    keras.Model(given, case.function(given)).save(path)
    model = keras.saving.load_model(path)
    results = model(tf.ones(case.shape))
    macs = case.macs(results) if case.macs else macs_in(frozen(model, case.shape).graph)
    return Trial(path, observed_in(results), macs, ["--input", "x=" + "x".join(map(str, case.shape))])


if __name__ == "__main__":
    run_oracle("Keras", "keras", {name: partial(trial, case) for name, case in CASES.items()}, rounds=3)
