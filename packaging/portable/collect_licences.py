"""Copies the licences of all that a portable build holds: collect_licences.py ENVIRONMENT FOLDER LIBRARY..."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

# These have no library, and are compiled into the program.
HEADER_PACKAGES = ["cli11", "cpp-expected", "flatbuffers", "nlohmann_json"]
# The licence of this library is in the package of its headers.
LICENCE_HOLDERS = {"libfreetype6": "freetype"}
# conda-forge lacks these. build.sh takes them from the system.
DEBIAN_PACKAGES = {
    "fonts-inter": "OFL-1.1",
    "libcsv3": "LGPL-2.1-or-later",
    "libfp16-dev": "MIT",
    "libutfcpp-dev": "BSL-1.0",
}
DEBIAN_LIBRARY = "libcsv.so"

INTRODUCTION = """Netloupe has the MIT licence. It comes with the following works, whose licences are here.

The libraries are unchanged apart from their symbols and search paths. Each is a file of its own in the folder lib,
and may be replaced. The source of each, with its recipe, is published with the package that is named here.
"""


def conda_packages(environment: Path, libraries: list[Path]) -> list[dict[str, Any]]:
    packages = [json.loads(path.read_text()) for path in sorted(environment.glob("conda-meta/*.json"))]
    owners = {(environment / file).resolve(): package["name"] for package in packages for file in package["files"]}
    wanted = set(HEADER_PACKAGES)
    for library in libraries:
        if library.resolve() in owners:
            owner = owners[library.resolve()]
            wanted.add(LICENCE_HOLDERS.get(owner, owner))
        elif not library.name.startswith(DEBIAN_LIBRARY):
            sys.exit(f"{library} is in no known package, so its licence is unknown")
    return [package for package in packages if package["name"] in wanted]


def copy_conda_licence(package: dict[str, Any], folder: Path) -> str:
    unpacked = Path(package["extracted_package_dir"])
    texts = [path for path in (unpacked / "info/licenses", unpacked / "share/licenses") if path.is_dir()]
    if not texts:
        sys.exit(f"{package['name']} comes without the text of its licence")
    shutil.copytree(texts[0], folder / package["name"], dirs_exist_ok=True)
    return f"{package['name']} {package['version']} (conda-forge, build {package['build']}): {package['license']}"


def copy_debian_licence(name: str, folder: Path) -> str:
    (folder / name).mkdir(exist_ok=True)
    shutil.copy(f"/usr/share/doc/{name}/copyright", folder / name)
    version = subprocess.check_output(["dpkg-query", "--show", "--showformat=${Version}", name], text=True)
    return f"{name} {version} (Debian): {DEBIAN_PACKAGES[name]}"


def main() -> None:
    environment, folder, *libraries = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    lines = [copy_conda_licence(package, folder) for package in conda_packages(environment, libraries)]
    lines += [copy_debian_licence(name, folder) for name in DEBIAN_PACKAGES]
    # The notices of several packages only refer to these.
    for name in ("GPL-3", "LGPL-2.1", "LGPL-3"):
        shutil.copy(f"/usr/share/common-licenses/{name}", folder / f"{name}.txt")
    (folder / "README.txt").write_text("\n".join([INTRODUCTION, *sorted(lines), ""]))


if __name__ == "__main__":
    main()
