"""Judges reconstructed architectures by a small model of each family: its parameters, and its modules in order."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import transformers
from program import info
from safetensors.torch import load_file

TOKENS = torch.tensor([[1, 5, 3]])
SMALL = {"vocab_size": 40, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 48}
DECODER = {**SMALL, "num_key_value_heads": 2, "head_dim": 8, "pad_token_id": 0}
EXPERTS = {**DECODER, "num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16}
T5 = {"vocab_size": 40, "d_model": 32, "d_kv": 6, "d_ff": 48, "num_layers": 2, "num_heads": 4}
WHISPER = {"vocab_size": 40, "d_model": 32, "max_source_positions": 6, "pad_token_id": 0} | {
    f"{stack}_{size}": 2 for stack in ("encoder", "decoder") for size in ("layers", "attention_heads", "ffn_dim")
}
CASES: list[tuple[str, dict[str, Any]]] = [
    *((f"{name}ForCausalLM", DECODER) for name in "Llama Mistral Qwen2 Qwen3 Gemma Gemma2 Gemma3 Phi3".split()),
    *((f"{name}ForCausalLM", DECODER) for name in ("Phi", "SmolLM3", "Granite")),
    ("MixtralForCausalLM", {**DECODER, "num_local_experts": 4}),
    *((f"{name}ForCausalLM", EXPERTS) for name in ("Qwen2Moe", "Qwen3Moe", "Olmoe")),
    ("GPT2LMHeadModel", {"vocab_size": 40, "n_embd": 32, "n_layer": 2, "n_head": 4}),
    *((name, SMALL) for name in ("BertModel", "BertForMaskedLM", "BertForSequenceClassification")),
    *((name, SMALL) for name in ("RobertaForMaskedLM", "RobertaForSequenceClassification", "XLMRobertaModel")),
    *((name, {**SMALL, "image_size": 8, "patch_size": 4}) for name in ("ViTModel", "ViTForImageClassification")),
    ("T5ForConditionalGeneration", T5),
    ("MT5ForConditionalGeneration", T5),
    ("WhisperForConditionalGeneration", WHISPER),
]


def inputs_for(name: str) -> dict[str, Any]:
    if name.startswith("ViT"):
        return {"pixel_values": torch.rand(1, 3, 8, 8)}
    if name.startswith("Whisper"):
        return {"input_features": torch.rand(1, 80, 12), "decoder_input_ids": TOKENS}
    return {"input_ids": TOKENS} | ({"decoder_input_ids": TOKENS} if "T5" in name else {})


def run(model: Any, name: str) -> tuple[list[torch.Tensor], Any]:
    """The weights of the modules, in the order in which they first run, and the cache that is left."""
    order: dict[int, torch.Tensor] = {}
    for module in model.modules():
        if isinstance(weight := getattr(module, "weight", None), torch.Tensor):
            module.register_forward_pre_hook(lambda *_, own=weight: order.setdefault(id(own), own) is None or None)
    cache = getattr(model(**inputs_for(name)), "past_key_values", None)
    return list(order.values()), getattr(cache, "self_attention_cache", cache)


def turns_of(weights: list[torch.Tensor], called: list[torch.Tensor]) -> list[int]:
    """When the modules of these weights run."""
    return [turn for weight in weights for turn, own in enumerate(called) if torch.equal(own, weight)]


def faults_of(name: str, settings: dict[str, Any], folder: Path) -> list[str]:
    kind = getattr(transformers, name)
    model = kind(kind.config_class(**settings)).eval()
    for parameter in model.parameters():
        # So that each can be told by its values, whatever name it is saved under.
        torch.nn.init.normal_(parameter, std=0.1)
    model.save_pretrained(folder)
    report = info(folder, "--detail", "layers", *([] if "ViT" in name else ["--dim", "tokens=3"]))
    graph, totals = report["graphs"][0], report["totals"]
    if not graph.get("reconstructed"):
        return ["it is not reconstructed"]
    saved = load_file(folder / "model.safetensors")
    by_layer = [[weight["value"] for weight in layer.get("weights", [])] for layer in graph["layers"]]
    placed = [value for values in by_layer for value in values]
    called, cache = run(model, name)
    turns = [turns_of([saved[graph["values"][value]["name"]] for value in values], called) for values in by_layer]
    # A projection and its norm are one layer, even where the other projections run between them.
    starts = [own[0] for own in turns if own]
    is_in_order = starts == sorted(starts) and all(own == sorted(own) for own in turns)
    cached = sum(layer.keys.numel() + layer.values.numel() for layer in cache.layers) if cache else 0
    parameters = sum(parameter.numel() for parameter in model.parameters())
    checks = {
        f"{totals['learned_parameters']} parameters, not {parameters}": totals["learned_parameters"] == parameters,
        "not every tensor is placed once": sorted(placed) == list(range(len(saved))),
        f"the modules run in the order {turns}": is_in_order,
        "not every module that runs is drawn": sum(map(len, turns)) == len(called),
        f"a cache of {totals.get('kv_cache_bytes')} bytes, not {2 * cached}": totals.get("kv_cache_bytes", 0)
        == 2 * cached,
        f"it warns: {report['warnings']}": not report["warnings"],
    }
    return [fault for fault, holds in checks.items() if not holds]


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    wrong = 0
    for name, settings in CASES:
        with tempfile.TemporaryDirectory() as folder:
            faults = faults_of(name, settings, Path(folder))
        wrong += bool(faults)
        for fault in faults:
            print(f"wrong {name}: {fault}")
    print(f"transformers {transformers.__version__}: {len(CASES)} models, {wrong} wrong")
    sys.exit(1 if wrong else 0)
