"""glibc.py VERSION JAR: fails if a Linux library in the jar needs a newer glibc."""

import io
import sys
from zipfile import ZipFile

from elftools.elf.elffile import ELFFile
from elftools.elf.gnuversions import GNUVerNeedSection


def number(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def needed(library: bytes) -> str:
    names = [
        version.name
        for section in ELFFile(io.BytesIO(library)).iter_sections()
        if isinstance(section, GNUVerNeedSection)
        for _, versions in section.iter_versions()
        for version in versions
    ]
    return max((name[6:] for name in names if name.startswith("GLIBC_")), key=number)


def main(oldest: str, path: str) -> None:
    with ZipFile(path) as jar:
        needs = {name: needed(jar.read(name)) for name in jar.namelist() if name.endswith(".so")}
    for name, version in needs.items():
        print(f"{name} needs glibc {version}")
    if max(map(number, needs.values())) > number(oldest):
        sys.exit(f"The jar does not load under glibc {oldest}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
