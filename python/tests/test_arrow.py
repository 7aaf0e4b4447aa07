"""Python functions over Arrow batches give Spark's rows, and take the engine's batches."""

import os
import sys
import tempfile
import unittest
from collections.abc import Iterator

import halley_spark
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.errors import PythonException
from pyspark.sql import SparkSession
from pyspark.sql.functions import pandas_udf, udf

ROWS = 3000


class ArrowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
        builder = SparkSession.builder.master("local[2]").config(
            map={
                "spark.ui.enabled": False,
                "spark.halley.explain.fallback.strict.enabled": True,
                "spark.halley.batchSize": 700,
                "spark.halley.memory.limit": "64m",
                "spark.sql.execution.arrow.maxRecordsPerBatch": 500,
                "spark.sql.shuffle.partitions": 2,
            }
        )
        cls.spark = spark = halley_spark.enable(builder).getOrCreate()
        cls.addClassCleanup(spark.stop)
        spark.sparkContext.setLogLevel("OFF")
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        spark.range(0, ROWS, 1, 1).selectExpr(
            "id",
            "nullif(id % 5, 0) / 4 x",
            "nullif(string(id % 7), '3') s",
            "decimal(id) / 8 d",
            "timestamp_seconds(id) t",
            "array(named_struct('n', nullif(id % 2, 0)), NULL) a",
        ).write.mode("overwrite").parquet(folder.name)
        spark.read.parquet(folder.name).createTempView("t")

        @pandas_udf("double")
        def minus(a: pd.Series, b: pd.Series) -> pd.Series:
            return a - b

        @pandas_udf("size long, upper string")
        def described(text: pd.Series) -> pd.DataFrame:
            return pd.DataFrame({"size": text.str.len(), "upper": text.str.upper()})

        @pandas_udf("long")
        def after_all(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
            everything = pd.concat(list(batches))
            yield everything.sum() - everything

        @pandas_udf("long")
        def batch_size(values: pd.Series) -> pd.Series:
            return values * 0 + len(values)

        @pandas_udf("long")
        def early(values: pd.Series) -> pd.Series:
            if values.max() >= 1000:
                raise ValueError("too late")
            return values

        @pandas_udf("string")
        def large(values: pd.Series) -> pd.Series:
            return values.map(lambda value: str(value % 10) * 30_000)

        for function in (minus, described, after_all, batch_size, early, large):
            spark.udf.register(function.__name__, function)
        spark.udf.register("shown", udf(lambda *values: repr(values), useArrow=True))

    def compare(self, query):
        self.spark.conf.set("spark.halley.enabled", False)
        expected = query().collect()
        self.spark.conf.set("spark.halley.enabled", True)
        frame = query()
        self.assertEqual(frame.collect(), expected)
        self.assertTrue(expected)
        return frame

    def test_functions_run_among_native_operators(self):
        for query in (
            "SELECT *, minus(x, id + 1), minus(b => x, a => x), minus(minus(x, 1), x) FROM t",
            "SELECT described(s), batch_size(id), after_all(id) FROM t",
            "SELECT batch_size(batch_size(id)), shown(d, t, a, s), shown() FROM t",
            "SELECT s, count(*) FROM t WHERE minus(id, (SELECT max(x) FROM t)) > 9 GROUP BY 1 ORDER BY 1",
            "SELECT id, md5(large(id)) FROM t",
            "SELECT early(id) FROM t LIMIT 900",
        ):
            with self.subTest(query):
                frame = self.compare(lambda query=query: self.spark.sql(query))
                halley_spark.report(frame).assert_native()

    def test_an_error_in_python_is_raised(self):
        with self.assertRaisesRegex(PythonException, "too late"):
            self.spark.sql("SELECT sum(early(id)) FROM t").collect()

    def test_map_in_arrow_reads_the_batches_in_place(self):
        def numbered(batches):
            for batch in batches:
                size = pa.array([len(batch)] * len(batch))
                yield batch.set_column(0, "id", pc.add(batch["id"], size))

        table = self.spark.table("t")
        frame = self.compare(lambda: table.mapInArrow(numbered, table.schema))
        self.assertIn("HalleyShowRows", frame._jdf.queryExecution().executedPlan().toString())

    def test_to_arrow_gives_the_same_table(self):
        self.spark.conf.set("spark.halley.enabled", False)
        expected = self.spark.sql("FROM t").toArrow()
        self.spark.conf.set("spark.halley.enabled", True)
        frame = self.spark.sql("FROM t")
        self.assertEqual(frame.toArrow(), expected)
        halley_spark.report(frame).assert_native()
