"""Adds Halley to a session that is yet to start."""

from __future__ import annotations

import os
import shlex
from typing import TYPE_CHECKING

from ._install import HalleyError, jar, spark_home
from ._launch import Launch

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

PLUGIN = "dev.halley.HalleyPlugin"


def enable(builder: SparkSession.Builder) -> SparkSession.Builder:
    """Adds Halley's jar and plugin to the user's own, and returns the builder.

    Raises HalleyError if this PySpark is not supported, or if its JVM has started without Halley.
    """
    _add_halley(builder)
    start = builder.getOrCreate

    def get_or_create() -> SparkSession:
        # The user may have set jars or plugins since, which replaces ours.
        _add_halley(builder)
        return start()

    builder.getOrCreate = get_or_create  # type: ignore[method-assign]
    return builder


def _add_halley(builder: SparkSession.Builder) -> None:
    home = spark_home()
    options = builder._options
    remote = options.get("spark.remote") or os.environ.get("SPARK_REMOTE", "")
    if remote.startswith("sc://") and "SPARK_LOCAL_REMOTE" not in os.environ:
        raise HalleyError(
            "A Spark Connect client cannot turn Halley on. Start the server with "
            f"--jars {jar().name} --conf spark.plugins={PLUGIN}, and leave out enable(). "
            "report() works without it."
        )
    started = _settings_of_running_jvm()
    launch = Launch(home, os.environ.get("PYSPARK_SUBMIT_ARGS", "pyspark-shell"))

    def joined(key: str, ours: str) -> str:
        theirs = launch.setting(key) if started is None else started.get(key, "")
        items = f"{theirs},{options.get(key) or ''},{ours}".split(",")
        return ",".join(dict.fromkeys(item.strip() for item in items if item.strip()))

    builder.config("spark.plugins", joined("spark.plugins", PLUGIN))
    if started is None:
        jars = joined("spark.jars", jar().as_uri())
        builder.config("spark.jars", jars)
        # The variable's jars would win over the builder's.
        if launch.names_jars():
            *before, program = launch.arguments
            os.environ["PYSPARK_SUBMIT_ARGS"] = shlex.join([*before, "--jars", jars, program])


def _settings_of_running_jvm() -> dict[str, str] | None:
    """None if there is no JVM yet. Raises if there is one in which Halley can no longer start."""
    from pyspark import SparkConf, SparkContext

    if "PYSPARK_GATEWAY_PORT" in os.environ:
        SparkContext._ensure_initialized()
    jvm, context = SparkContext._jvm, SparkContext._active_spark_context
    if jvm is None:
        return None
    settings = dict((SparkConf() if context is None else context.getConf()).getAll())
    if context is None:
        usable = jvm.org.apache.spark.util.Utils.classIsLoadable(PLUGIN)
    else:
        usable = PLUGIN in settings.get("spark.plugins", "")
    if not usable:
        raise HalleyError(
            "Spark's JVM is already running without Halley, and cannot take it now. Restart Python "
            "or the notebook's kernel, and call enable() before any other use of Spark. To "
            f"spark-submit or pyspark, add: --jars {jar()} --conf spark.plugins={PLUGIN}"
        )
    return settings
