"""Runs PySpark's queries on Halley."""

from ._install import HalleyError, jar
from ._report import Report, report
from ._session import enable

__all__ = ["HalleyError", "Report", "enable", "jar", "report"]
