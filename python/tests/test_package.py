"""Tests the installed wheel. Each program runs outside the checkout, with only Java at hand."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import unittest
import zipfile
from importlib.metadata import version
from pathlib import Path

import halley_spark

CHECKOUT = Path(__file__).parents[2]
SCRIPTS = Path(sys.executable).parent
IMPORTS = "import halley_spark\nfrom pyspark.sql import SparkSession\n"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="a folder "))
        self.addCleanup(shutil.rmtree, self.folder)
        # What Spark's launcher needs. Maven and Cargo may share their folder.
        programs = self.folder / "bin"
        programs.mkdir()
        for name in "bash dirname env java ls ps rm tr uname grep awk sh".split():
            (programs / name).symlink_to(shutil.which(name))
        self.environment = {
            "HOME": str(self.folder),
            "PATH": f"{SCRIPTS}{os.pathsep}{programs}",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        }
        if "JAVA_HOME" in os.environ:
            self.environment["JAVA_HOME"] = os.environ["JAVA_HOME"]

    def run_command(self, *command, status=0, **variables):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment | variables,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=240,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def run_program(self, text, **options):
        return self.run_command(sys.executable, "-c", IMPORTS + textwrap.dedent(text), **options)


class SessionTest(ProgramTest):
    def test_the_readme_example_runs_natively(self):
        pages = [(CHECKOUT / page).read_text("utf-8") for page in ("README.md", "python/README.md")]
        example, packaged = (re.search(r"(?s)```python\n(.*?)```", page)[1] for page in pages)
        self.assertEqual(example, packaged)
        output = self.run_program(example + "print(halley_spark.report(df))")
        self.assertEqual(output.count("Halley is on"), 1, output)
        self.assertRegex(output, r"\| *0\|142858\|")
        self.assertRegex(output, r"(?m)^([1-9]) of \1 operators are native")

    def test_keeps_the_users_jars_and_plugins_and_can_be_repeated(self):
        for name in ("argument", "early", "late"):
            with zipfile.ZipFile(self.folder / f"{name}.jar", "w") as jar:
                jar.writestr(f"{name}.txt", name)
        plugin = "org.apache.spark.sql.connect.SparkConnectPlugin"
        (self.folder / "spark-defaults.conf").write_bytes(
            f"# spark.plugins old\r\nspark.plugins = \\\r\n  {plugin}\r\n"
            "spark.connect.grpc.binding.address 127.0.0.1\r\n"
            "spark.connect.grpc.binding.port 0\r\n".encode()
        )
        output = self.run_program(
            """
            builder = halley_spark.enable(SparkSession.builder.config("spark.jars", "early.jar"))
            spark = builder.config("spark.jars", "late.jar").getOrCreate()
            loader = spark._jvm.Thread.currentThread().getContextClassLoader()
            print([n for n in ("argument", "early", "late") if loader.getResource(n + ".txt")])
            print(spark.conf.get("spark.plugins"))
            assert halley_spark.enable(SparkSession.builder).getOrCreate() is spark
            spark.stop()
            spark = halley_spark.enable(SparkSession.builder).getOrCreate()
            halley_spark.report(spark.range(9).groupBy().count()).assert_native()
            spark.conf.set("spark.halley.enabled", False)
            print(halley_spark.report(spark.range(9)))
            """,
            SPARK_CONF_DIR=str(self.folder),
            PYSPARK_SUBMIT_ARGS=shlex.join(["--jars", "argument.jar", "pyspark-shell"]),
        )
        self.assertIn("['argument', 'early', 'late']", output)
        self.assertIn(f"{plugin},dev.halley.HalleyPlugin", output)
        self.assertIn("spark.halley.enabled is false", output)

    def test_a_running_jvm_is_an_error_and_its_reports_say_why(self):
        output = self.run_program(
            """
            spark = SparkSession.builder.getOrCreate()
            try:
                halley_spark.report(spark.range(9)).assert_native()
            except AssertionError as error:
                print(error)
            halley_spark.enable(SparkSession.builder)
            """,
            status=1,
        )
        self.assertIn("does not stay native. Halley is off: this session started without", output)
        self.assertIn("HalleyError: Spark's JVM is already running without Halley", output)

    def test_another_pyspark_and_a_remote_server_are_errors(self):
        for setup, message in {
            "import pyspark; pyspark.__version__ = '3.5.1'": "4.0 to 4.3, and this is PySpark 3.5.1",
            "import pyspark; pyspark.__version__ = '4.30.0'": "this is PySpark 4.30.0",
            "import os; os.environ['SPARK_REMOTE'] = 'sc://127.0.0.1:1'": "Start the server with",
        }.items():
            program = f"{setup}; halley_spark.enable(SparkSession.builder)"
            self.assertIn(message, self.run_program(program, status=1))

    def test_reports_over_spark_connect(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        output = self.run_program(
            f"""
            import os
            from pyspark.sql.connect.session import SparkSession as Client

            builder = SparkSession.builder.config(map={{
                "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
                "spark.connect.grpc.binding.address": "127.0.0.1",
                "spark.connect.grpc.binding.port": {port},
            }})
            server = halley_spark.enable(builder).getOrCreate()
            client = Client("sc://127.0.0.1:{port}")
            df = client.sql("SELECT sum(id) FROM range(10)")
            print(df.collect())
            halley_spark.report(df).assert_native()
            client.conf.set("spark.halley.expression.Sum.enabled", False)
            print(halley_spark.report(client.sql("SELECT sum(id) FROM range(10)")), flush=True)
            # With its server in the same process, PySpark's client never finishes exiting.
            os._exit(0)
            """
        )
        self.assertIn("[Row(sum(id)=45)]", output)
        self.assertIn("2 of 4 operators are native", output)
        self.assertIn("Fix: set spark.halley.expression.Sum.enabled=true", output)


class CommandTest(ProgramTest):
    def test_each_command_works_without_a_checkout(self):
        (self.folder / "t.csv").write_text("k,v\na,1\na,2\n")
        (self.folder / "q.sql").write_text("SELECT sum(id) FROM range(10);")
        (self.folder / "log").mkdir()
        logging = ["--conf=spark.eventLog.enabled=true", "--conf=spark.eventLog.dir=log"]
        query = ["--table=t=t.csv", "--runs=1", "SELECT k, sum(v) FROM t GROUP BY k"]
        self.assertRegex(self.run_command("halley", "sql", *logging, *query), r"a\W+3")
        (log,) = (self.folder / "log").iterdir()
        self.assertIn("spark.halley.enabled is false", self.run_command("halley", "report", log))
        self.assertIn("4 of 4 operators", self.run_command("halley", "explain", "q.sql"))
        self.assertIn("planned as Abs", self.run_command("halley", "support", "abs"))
        self.assertEqual(self.run_command("halley", "jar"), f"{halley_spark.jar()}\n")
        self.assertNotIn("bench", self.run_command("halley", "--help"))


class PackageTest(unittest.TestCase):
    def test_a_plans_text_stays_text_in_html(self):
        text = "0 of 1 <i>\n\n  1 SPARK   Project [<script>alert(1)</script>]"
        page = halley_spark.Report(text)._repr_html_()
        self.assertIn("<b>  1 SPARK   Project [&lt;script&gt;", page)
        self.assertNotRegex(page, "<script|<i>")

    def test_has_the_jars_version_and_its_types(self):
        with zipfile.ZipFile(halley_spark.jar()) as jar:
            pom = jar.read("META-INF/maven/dev.halley/halley-spark/pom.properties").decode()
        self.assertIn("version=" + version("halley-spark").replace(".dev0", "-SNAPSHOT"), pom)
        self.assertTrue((Path(halley_spark.__file__).parent / "py.typed").exists())
