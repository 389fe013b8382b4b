import subprocess
import sys

import nbformat
from driving import marked_texts, search
from models import NET, RECORDINGS
from playwright.sync_api import expect


def test_models_show_themselves_in_a_notebook_and_keep_apart(visit):
    other = str(RECORDINGS / "int8.mnn")
    cells = [
        f"import netloupe\nnetloupe.load({str(NET)!r})",
        f"netloupe.load({other!r})",
        f"netloupe.diff({str(NET)!r}, {other!r})",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbformat.write(notebook, "notebook.ipynb")
    # The other templates load scripts of their own from the web.
    command = ["nbconvert", "--execute", "--to", "html", "--template", "basic", "notebook.ipynb"]
    subprocess.run([sys.executable, "-m", *command], check=True)

    page = visit("notebook.html")
    first, second, comparison = [frame.content_frame() for frame in page.query_selector_all("iframe")]
    expect(comparison.get_by_role("tab", selected=True)).to_contain_text("Layers")
    assert page.evaluate("[typeof started, scrollY]") == ["undefined", 0]

    expect(first.locator("#panel h1")).to_have_text("net.onnx")
    search(first, "head")
    first.locator("#theme").click()

    assert marked_texts(first)[0] == "Gemm"
    expect(first.locator("html")).to_have_css("color-scheme", "dark")
    expect(second.locator("#panel h1")).to_have_text("int8.mnn")
    expect(second.locator("html")).to_have_css("color-scheme", "light")
