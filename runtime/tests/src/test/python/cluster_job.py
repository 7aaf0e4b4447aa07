"""What ClusterTest submits. It runs in an empty folder, which the executors can reach too."""

import json
import unittest
from pathlib import Path

from pyspark.sql import SparkSession
from pyspark.sql.types import LongType

ICEBERG = "org.apache.iceberg.spark"
NUMBERS = str(Path("numbers").absolute())

spark = (
    SparkSession.builder.config(
        "spark.sql.extensions", f"{ICEBERG}.extensions.IcebergSparkSessionExtensions"
    )
    .config("spark.sql.catalog.ice", f"{ICEBERG}.SparkCatalog")
    .config("spark.sql.catalog.ice.type", "hadoop")
    .config("spark.sql.catalog.ice.warehouse", str(Path("ice").absolute()))
    .getOrCreate()
)
Report = spark._jvm.dev.halley.report.Report


def setUpModule():
    spark.sparkContext.setLogLevel("WARN")
    spark.range(0, 5000, 1, 4).selectExpr("id", "id % 7 AS k").write.parquet(NUMBERS)
    spark.read.parquet(NUMBERS).createOrReplaceTempView("t")


class Jobs(unittest.TestCase):
    def nodes_of(self, query):
        """Compares the query with plain Spark, and returns the nodes of its report."""
        spark.conf.set("spark.halley.enabled", False)
        expected = spark.sql(query).collect()
        spark.conf.set("spark.halley.enabled", True)
        frame = spark.sql(query)
        self.assertTrue(expected)
        self.assertCountEqual(frame.collect(), expected)
        return json.loads(Report.of(frame._jdf).toJson())["nodes"]

    def assert_on_spark(self, nodes, *names):
        on_spark = [node for node in nodes if node["kind"] == "SPARK"]
        self.assertCountEqual([node["name"].split()[0] for node in on_spark], names)
        self.assertTrue(all(node["reasons"] for node in on_spark))
        self.assertIn("NATIVE", [node["kind"] for node in nodes])

    def test_a_function_from_the_users_jar_is_dispatched(self):
        name = "dev.halley.tests.ClusterJob$Twice"
        spark.udf.registerJavaFunction("twice", name, LongType())
        nodes = self.nodes_of("SELECT k, sum(twice(id)) FROM t GROUP BY k")
        self.assert_on_spark(nodes)
        self.assertTrue(any(node["dispatched"] for node in nodes))

    def test_a_python_function_costs_one_operator(self):
        spark.udf.register("thrice", lambda value: 3 * value, LongType())
        query = "SELECT k, sum(thrice(id)) FROM t GROUP BY k"
        self.assert_on_spark(self.nodes_of(query), "BatchEvalPython")
        with self.assertRaisesRegex(Exception, "BatchEvalPython"):
            Report.of(spark.sql(query)._jdf).assertNative()

    def test_a_cached_table(self):
        spark.sql("CACHE TABLE odd AS SELECT * FROM t WHERE id % 2 = 1")
        nodes = self.nodes_of("SELECT k, sum(id) FROM odd GROUP BY k")
        self.assert_on_spark(nodes)
        self.assertEqual(spark.sql("SELECT sum(id) FROM odd").first()[0], 2500 * 2500)

    def test_a_write(self):
        create = "CREATE TABLE sums USING parquet AS SELECT k, sum(id) s FROM t GROUP BY k"
        spark.sql(create)
        self.assert_on_spark(self.nodes_of("SELECT * FROM sums"))
        self.assertEqual(
            {row.k: row.s for row in spark.table("sums").collect()},
            {k: sum(range(k, 5000, 7)) for k in range(7)},
        )

    def test_a_stream_leaves_its_state_to_spark(self):
        stream = (
            spark.readStream.schema("id LONG, k LONG")
            .parquet(NUMBERS)
            .groupBy()
            .sum("id")
            .writeStream.format("memory")
            .queryName("total")
            .outputMode("complete")
            .trigger(availableNow=True)
            .start()
        )
        stream.awaitTermination()
        self.assertEqual(spark.table("total").first()[0], sum(range(5000)))
        plan = stream._jsq.streamingQuery().lastExecution().toString()
        self.assertIn("a streaming query's state or watermark", plan)
        self.assertIn("HalleyHashAggregate", plan)

    def test_iceberg_reads_and_changes_its_tables(self):
        spark.sql("CREATE TABLE ice.numbers USING iceberg AS SELECT * FROM t")
        # Only Iceberg's extension parses this.
        spark.sql("ALTER TABLE ice.numbers WRITE ORDERED BY k")
        spark.sql(
            "MERGE INTO ice.numbers n USING t ON n.id = t.id AND t.k = 0 WHEN MATCHED THEN DELETE"
        )
        query = "SELECT n.k, sum(t.id) FROM ice.numbers n JOIN t USING (id) GROUP BY 1"
        self.assert_on_spark(self.nodes_of(query))
        self.assertEqual(
            dict(spark.sql(query).collect()),
            {k: sum(range(k, 5000, 7)) for k in range(1, 7)},
        )


if __name__ == "__main__":
    unittest.main()
