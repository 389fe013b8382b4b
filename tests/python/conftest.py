"""Lays the package out around the build tree, and provides Chromium."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("NETLOUPE_BUILD", ROOT / "build"))


def link_package():
    package = BUILD / "python" / "netloupe"
    package.mkdir(parents=True, exist_ok=True)
    for old in package.iterdir():
        if old.is_symlink():
            old.unlink()
    for source in (ROOT / "packaging" / "python" / "netloupe").glob("*.py"):
        (package / source.name).symlink_to(source)
    (package / "_native").mkdir(exist_ok=True)
    if not (package / "_native" / "bin").exists():
        (package / "_native" / "bin").symlink_to(BUILD / "bin")
    sys.path.insert(0, str(package.parent))
    os.environ["PYTHONPATH"] = str(package.parent)


link_package()


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium")


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if a page asks for anything else, or reports an error."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(20_000)
    opened, requested, errors = [], [], []
    context.on("request", lambda request: requested.append(request.url))

    def open_file(path, **media):
        page = context.new_page()
        page.emulate_media(**media)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        opened.append(Path(path).absolute().as_uri())
        page.goto(opened[-1])
        return page

    yield open_file
    context.close()
    assert requested == opened
    assert errors == []
