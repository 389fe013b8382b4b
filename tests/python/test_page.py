import base64
import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest
from driving import box, boxes, click, colour_of, marked_texts, search, settle
from models import NET, RECORDINGS, blocks, model_of
from onnx import helper
from playwright.sync_api import expect

import netloupe


@pytest.fixture
def page_of(visit):
    def export_and_visit(source, **options):
        netloupe.export(source, "page.html", **options)
        return settle(visit("page.html"))

    return export_and_visit


def unpacked(path):
    chunks = re.findall(r'"data":"([^"]*)"', Path(path).read_text())
    return b"".join(zlib.decompress(base64.b64decode(chunk)) for chunk in chunks).decode()


def test_the_boxes_stand_where_the_program_put_them(page_of):
    netloupe.export(NET, "geometry.json")
    expected = json.loads(Path("geometry.json").read_text())["boxes"]
    page = page_of(NET)
    page.keyboard.press("0")

    drawn = boxes(page)
    assert [found["texts"][0] for found in drawn] == [wanted["label"] for wanted in expected]
    assert np.ptp([found["y"] - wanted["y"] for found, wanted in zip(drawn, expected)]) < 0.2


def test_dragging_moves_the_wheel_zooms_and_fit_shows_all(page_of):
    page = page_of(NET)
    before = box(page, "image")
    page.mouse.move(100, 400)
    page.mouse.down()
    page.mouse.move(160, 430, steps=3)
    page.mouse.up()
    moved = box(page, "image")
    assert (moved["x"] - before["x"], moved["y"] - before["y"]) == pytest.approx((60, 30))

    page.mouse.move(round(moved["x"]), round(moved["y"]))
    page.mouse.wheel(0, -120)
    zoomed = box(page, "image")
    assert zoomed["width"] > 1.2 * moved["width"]
    assert (zoomed["x"], zoomed["y"]) == pytest.approx((moved["x"], moved["y"]), abs=1)

    page.get_by_role("button", name="Fit").click()
    assert all(70 < found["y"] < 880 for found in boxes(page))


def test_a_weight_has_its_statistics_and_a_histogram(page_of):
    weight = netloupe.load(NET).tensor("head.weight")
    page = page_of(NET)
    click(page, "Gemm")

    tensor = page.locator(".tensor").first
    figures = dict(re.findall(r"(min|max|mean|deviation) (\S+)", tensor.locator(".figures").inner_text()))
    expected = {"min": weight.min(), "max": weight.max(), "mean": weight.mean(), "deviation": weight.std()}
    assert {name: float(text) for name, text in figures.items()} == pytest.approx(expected, rel=1e-4)
    counts = [int(bar.get_attribute("title").split()[0]) for bar in tensor.locator(".bars div").all()]
    assert counts == np.histogram(weight.astype(float), len(counts))[0].tolist()


def test_the_weights_are_left_out_and_the_page_says_so(page_of):
    weight = netloupe.load(NET).tensor("head.weight")
    page = page_of(NET)

    expect(page.locator("footer")).to_contain_text("The weights are not in this page")
    text = unpacked("page.html")
    assert [number for number in weight.flat if f"{abs(number):.9f}"[:8] in text] == [
        number for number in weight.flat if number in (weight.min(), weight.max())
    ]

    click(page_of(NET, no_statistics=True), "Gemm")
    assert "deviation" not in unpacked("page.html")


def test_groups_and_layers_open_and_the_trail_leads_back(page_of):
    page = page_of(blocks(40))
    page.keyboard.press("f")
    click(page, "blocks.1 to 39")
    expect(page.locator(".trail strong")).to_contain_text("blocks.1 to 39")
    page.keyboard.press("f")
    click(page, "blocks.20")
    expect(page.locator(".trail strong")).to_have_text("blocks.20")
    click(page, "Linear", count=2)
    expect(page.locator(".trail strong")).to_have_text("blocks.20.fc")
    assert [found["texts"][0] for found in boxes(page)][:3] == ["MatMul", "Add", "Relu"]

    page.keyboard.press("Alt+ArrowUp")
    assert marked_texts(page)[0].startswith("Linear")
    page.locator(".trail a").first.click()
    expect(page.locator(".trail")).to_have_text("model.onnx")


def test_search_leads_into_closed_groups_and_layers(page_of):
    page = page_of(blocks(40))
    page.locator("#search").fill("blocks.3 matmul -value")
    expect(page.locator("#count")).to_have_text("11 results")

    search(page, "/blocks.31/act/Relu")
    expect(page.locator("#panel h1")).to_contain_text("Relu")
    expect(page.locator(".trail strong")).to_have_text("blocks.31.fc")
    assert marked_texts(page) == ["Relu"]

    page.keyboard.press("e")
    expect(page.get_by_role("button", name="Operators")).to_have_attribute("aria-pressed", "true")
    assert marked_texts(page) == ["Relu"]


def test_the_arrow_keys_walk_along_the_edges(page_of):
    page = page_of(NET)
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)

    expect(page.locator("#panel h1")).to_contain_text("Conv")
    expect(page.locator("#panel")).to_contain_text("first.weight")
    page.keyboard.press("Escape")
    expect(page.locator("#panel h1")).to_have_text("net.onnx")


def test_the_blocks_of_a_checkpoint_stay_apart(page_of):
    names = [f"layers.{block}.{part}.weight" for block in range(30) for part in ("query", "key", "value")]
    page = page_of({**{name: np.ones(9) for name in names}, "head.weight": np.ones(9)})
    search(page, "layers.17.key.weight")

    expect(page.locator(".trail strong")).to_have_text("layers.17")


def test_a_subgraph_opens_from_its_node(page_of):
    def branch(operator):
        result = helper.make_tensor_value_info(operator, 1, [2])
        return helper.make_graph([helper.make_node(operator, ["x"], [operator])], operator, [], [result])

    nodes = [
        helper.make_node("IsNaN", ["x"], ["c"]),
        helper.make_node("If", ["c"], ["y"], then_branch=branch("Sin"), else_branch=branch("Cos")),
    ]
    page = page_of(model_of(nodes, {"x": [1]}, {"y": None}), graph="@0")
    click(page, "If")
    page.locator("#panel").get_by_role("link", name="Sin").click()

    assert "Sin" in [found["texts"][0] for found in boxes(page)]
    page.keyboard.press("Backspace")
    assert marked_texts(page)[0] == "If"


def test_a_long_list_unfolds(page_of):
    model = model_of([helper.make_node("Relu", ["x"], ["y"])], {"x": [1]}, {"y": [1]})
    helper.set_model_props(model, {f"key{index}": f"text{index}" for index in range(400)})
    page = page_of(model)

    page.get_by_role("link", name="360 more").click()
    page.get_by_role("link", name="100 more").click()
    expect(page.locator("#panel")).to_contain_text("text399")


def test_heat_and_both_themes_have_the_colours_of_the_pictures(page_of, visit):
    page = page_of(NET)
    assert colour_of(page, "Gemm") == "#2166b8"
    page.keyboard.press("t")
    assert colour_of(page, "Gemm") == "#2e6fc0"
    page.locator("#colouring").select_option("MACs")
    expect(page.locator(".legend")).to_contain_text("MACs up to")
    assert (colour_of(page, "Gemm"), colour_of(page, "10×6×3×3")) == ("#fdebb8", "#961b35")

    assert colour_of(visit("page.html", color_scheme="dark"), "Gemm") == "#2e6fc0"
    expect(page_of(NET, heat="macs").locator("#colouring")).to_have_value("MACs")


def test_the_text_of_a_model_stays_text(page_of):
    hostile = "</script></title><img src=//x.invalid/ onerror=alert(1)>{style}&amp;"
    model = model_of([helper.make_node("Relu", ["x"], ["y"], hostile, doc_string=hostile)], {"x": [1]}, {"y": [1]})
    Path("<img src=x>{script}.onnx").write_bytes(model.SerializeToString())
    page = page_of("<img src=x>{script}.onnx")

    search(page, hostile)
    expect(page.locator("#panel").get_by_text(hostile, exact=True)).to_have_count(2)
    assert page.title() == "<img src=x>{script}.onnx"
    assert page.locator("img").count() == 0


def test_the_page_of_a_part_tells_nothing_of_the_rest():
    netloupe.export(blocks(40), "page.html", scope="blocks.7")

    assert "blocks.7.fc.weight" in unpacked("page.html")
    assert "blocks.20" not in unpacked("page.html")


def test_a_comparison_starts_at_the_worst_layer_and_keeps_both_sides_together(visit):
    names = ["net", "qdq_bad_scale"]
    recordings = [RECORDINGS / f"{name}.npz" for name in names]
    netloupe.diff(*(RECORDINGS / f"{name}.onnx" for name in names), activations=recordings).export("page.html")
    page = settle(visit("page.html"))

    expect(page.get_by_role("tab", selected=True)).to_contain_text("Activations")
    expect(page.locator("#rows [aria-selected=true]")).to_contain_text("third")
    assert "third" in marked_texts(page, 0)
    assert "third" in marked_texts(page, 1)

    page.get_by_role("tab", name="Layers").click()
    expect(page.locator(".legend").first).to_contain_text("SQNR of weights")
    page.get_by_role("cell", name="head", exact=True).click()
    assert "head" in marked_texts(page, 1)
    page.get_by_role("button", name="Fit").click()
    click(page, "second", side=1)
    expect(page.locator("#rows [aria-selected=true]")).to_contain_text("second")
    assert "second" in marked_texts(page, 0)
