"""Where the jars are, and whether the installed PySpark can use them."""

import os
from pathlib import Path

JARS = Path(__file__).resolve().parent / "jars"
SPARKS = ("4.0", "4.1", "4.2", "4.3")


class HalleyError(RuntimeError):
    """Halley cannot be turned on. The message says what to do."""


def jar() -> Path:
    """The plugin's jar, which serves every supported version of Spark."""
    return JARS / "halley-spark.jar"


def spark_home() -> Path:
    """The Spark that PySpark would start, once its version is known to be supported."""
    advice = f"Halley needs PySpark {SPARKS[0]} to {SPARKS[-1]}"
    install = f"Run: pip install 'pyspark=={SPARKS[-1]}.*'"
    try:
        import pyspark
    except ModuleNotFoundError as error:
        raise HalleyError(f"{advice}, and none is installed. {install}") from error
    if ".".join(pyspark.__version__.split(".")[:2]) not in SPARKS:
        raise HalleyError(f"{advice}, and this is PySpark {pyspark.__version__}. {install}")
    return Path(os.environ.get("SPARK_HOME") or Path(pyspark.__file__).parent)
