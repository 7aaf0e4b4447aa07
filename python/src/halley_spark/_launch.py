"""The settings that Spark's launcher takes from outside the builder, which would replace them."""

from __future__ import annotations

import argparse
import os
import re
import shlex
from pathlib import Path


class Launch:
    def __init__(self, spark_home: Path, submit_arguments: str) -> None:
        self.arguments = shlex.split(submit_arguments)
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("--jars")
        parser.add_argument("--conf", "-c", action="append", default=[])
        parser.add_argument("--properties-file")
        given = parser.parse_known_args(self.arguments)[0]
        self._given: dict[str, str] = dict(each.partition("=")[::2] for each in given.conf)
        if given.jars is not None:
            self._given["spark.jars"] = given.jars
        folder = Path(os.environ.get("SPARK_CONF_DIR") or spark_home / "conf")
        self._file = Path(given.properties_file or folder / "spark-defaults.conf")

    def names_jars(self) -> bool:
        return "spark.jars" in self._given

    def setting(self, key: str) -> str:
        """The value from the arguments, or else from the file of defaults."""
        if key in self._given:
            return self._given[key]
        text = self._file.read_text("utf-8", "replace") if self._file.is_file() else ""
        lines = re.sub(r"\\\n[ \t]*", "", text)
        values = re.findall(rf"(?m)^[ \t]*{re.escape(key)}(?:[ \t]*[=:]|[ \t])(.*)", lines)
        return re.sub(r"\\(.)", r"\1", values[-1]) if values else ""
