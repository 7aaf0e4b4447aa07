"""licenses.py WORKSPACE FOLDER: copies the licences of the crates that the library links."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE")
TARGETS = ("x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu")


def cargo(workspace: str, *arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=workspace, text=True)


def main(workspace: str, folder: Path) -> None:
    tree = ["tree", "--package=halley-jni", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = cargo(workspace, *tree, *(f"--target={each}" for each in TARGETS)).splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}
    platforms = (f"--filter-platform={each}" for each in TARGETS)
    metadata = json.loads(cargo(workspace, "metadata", "--format-version=1", *platforms))
    index = []
    for crate in metadata["packages"]:
        if crate["source"] is None or (crate["name"], "v" + crate["version"]) not in linked:
            continue
        name, root = f"{crate['name']}-{crate['version']}", Path(crate["manifest_path"]).parent
        index.append(f"{name}: {crate['license']}\n")
        for file in root.rglob("*"):
            if file.is_file() and file.name.upper().startswith(NAMES):
                copy = folder / name / file.relative_to(root)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    (folder / "crates.txt").write_text("".join(index), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
