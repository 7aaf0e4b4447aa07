"""The `halley` command, on the jars of the installed PySpark."""

import os
import shlex
import shutil
import sys

from ._install import JARS, HalleyError, jar, spark_home


def main() -> None:
    if sys.argv[1:] == ["jar"]:
        print(jar())
        return
    try:
        spark = spark_home()
    except HalleyError as error:
        sys.exit(f"halley: {error}")
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if java is None:
        sys.exit("halley: cannot find java. Install Java 17 or 21, and set JAVA_HOME or PATH.")
    class_path = (jar(), JARS / "command" / "*", spark / "jars" / "*")
    command = [
        java,
        f"@{JARS / 'command' / 'spark.jvmopts'}",
        "-Xss4m",
        "-Dfile.encoding=UTF-8",
        "-Dhalley.packaged=true",
        *shlex.split(os.environ.get("HALLEY_JAVA_OPTS", "")),
        "-cp",
        os.pathsep.join(map(str, class_path)),
        "dev.halley.cli.Halley",
        *sys.argv[1:],
    ]
    os.execve(java, command, {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1"})
