"""Halley's report on a query. It is read from EXPLAIN, which a Spark Connect client has too."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_HEADING = "\n== Extended Information (Halley) ==\n"
_ABSENT = (
    "Halley is off: this session started without it. Build the session with "
    "halley_spark.enable(SparkSession.builder), or start Spark or its Connect server with "
    "Halley's jar and spark.plugins=dev.halley.HalleyPlugin."
)


@dataclass(frozen=True, repr=False)
class Report:
    """Where each operator of a query runs, and why."""

    text: str

    @property
    def summary(self) -> str:
        """One line with the counts, or with why Halley is off."""
        return self.text.partition("\n")[0]

    @property
    def is_native(self) -> bool:
        """Whether no operator stays on Spark. Dispatched expressions are allowed."""
        return re.match(r"(\d+) of \1 operator", self.text) is not None

    def assert_native(self) -> None:
        """Raises an AssertionError that holds the report if an operator stays on Spark."""
        if not self.is_native:
            raise AssertionError(f"The query does not stay native. {self}")

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        colour = "#2e7d32" if self.is_native else "#d84315"
        details = html.escape(self.text.partition("\n")[2].strip("\n"))
        marked = re.sub(r"(?m)^(Cause \d.*| *\d+ SPARK .*)", r"<b>\1</b>", details)
        return (
            f'<div style="border-left: 4px solid {colour}; padding-left: 1em">'
            f"<p><b>{html.escape(self.summary)}</b></p>"
            f'<pre style="white-space: pre; overflow-x: auto">{marked}</pre></div>'
        )


def report(df: DataFrame) -> Report:
    """The report on a query. It runs nothing."""
    frame: Any = df
    # Both kinds of DataFrame can only print their plan in public.
    if hasattr(type(df), "_explain_string"):
        plan = frame._explain_string()
    else:
        plan = frame._jdf.queryExecution().simpleString()
    _, heading, rest = plan.rpartition(_HEADING)
    return Report(rest.partition("\n== ")[0].strip("\n") if heading else _ABSENT)
