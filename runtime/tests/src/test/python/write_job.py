"""What ClusterTest submits to see that writes survive faults, and that other engines read them."""

import unittest
from pathlib import Path

import duckdb
import pyarrow.parquet
from deltalake import DeltaTable
from pyiceberg.table import StaticTable
from pyspark.sql import SparkSession
from pyspark.sql.types import LongType

LOCAL = Path("tables").absolute()
ROOTS = {"disk": LOCAL.as_uri(), "cloud": "s3a://bucket"}
FORMATS = ["parquet", "delta", "iceberg"]
ROWS = "SELECT {} id, md5(string(id)) s FROM range(0, 80000, 1, 4)"
TYPES = """
    SELECT id, id % 3 = 0 b, int(nullif(id % 7, 2)) i, float(id / 8) f,
      if(id = 77, double('NaN'), -id / 3) d, (id / 7)::DECIMAL(8, 2) small,
      (id * 1e9)::DECIMAL(17, 3) medium, (id * -1e25)::DECIMAL(36, 4) large,
      repeat('é', int(id % 5)) || id s, binary(string(id % 9)) raw, date_from_unix_date(int(id)) day,
      timestamp_micros(id * 987654321 - 5e12::BIGINT) t, timestamp_seconds(id % 4)::TIMESTAMP_NTZ ntz,
      if(id % 5 = 0, NULL, array(named_struct('x', id, 'y', array(nullif(id % 2, 0))))) nested,
      map(string(id % 3), nullif(id, 4)) m
    FROM range(0, 30000, 1, 1)"""

builder = (
    SparkSession.builder.config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
    .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
    .config("spark.databricks.delta.snapshotPartitions", 1)
    .config("spark.speculation", True)
    .config("spark.speculation.quantile", 0.7)
    .config("spark.speculation.minTaskRuntime", "15s")
    .config("spark.speculation.efficiency.enabled", False)
    .config("spark.halley.batchSize", 1000)
    .config("parquet.block.size", 50000)
)
for name, root in ROOTS.items():
    builder.config(f"spark.sql.catalog.{name}", "org.apache.iceberg.spark.SparkCatalog")
    builder.config(f"spark.sql.catalog.{name}.type", "hadoop")
    builder.config(f"spark.sql.catalog.{name}.warehouse", root)
spark = builder.getOrCreate()
spark.sparkContext.setLogLevel("ERROR")
spark.udf.registerJavaFunction("strike", "dev.halley.tests.ClusterJob$Strike", LongType())
Report = spark._jvm.dev.halley.report.Report


def write(store, kind, name, query, halley=True):
    """Returns the new table's name in SQL."""
    if kind == "iceberg":
        table = f"{store}.{name}"
        where = "TBLPROPERTIES ('write.parquet.row-group-size-bytes' = 50000)"
    else:
        table = f"{store}_{name}"
        where = f"LOCATION '{ROOTS[store]}/{name}'"
    spark.conf.set("spark.halley.enabled", False)
    columns = spark.sql(query).schema.toNullable().toDDL()
    spark.sql(f"CREATE TABLE {table} ({columns}) USING {kind} {where}")
    spark.conf.set("spark.halley.enabled", halley)
    insert = spark.sql(f"INSERT INTO {table} {query}")
    if halley:
        Report.of(insert._jdf).assertNative()
    return table


def digest(source, halley):
    spark.conf.set("spark.halley.enabled", halley)
    query = spark.sql(f"SELECT count(*), sum(hash(*)) FROM {source}")
    rows = query.collect()
    if halley:
        Report.of(query._jdf).assertNative()
    return rows


def lost_executors():
    context = spark._jsc.sc()
    context.listenerBus().waitUntilEmpty()
    store = context.statusStore()
    return store.executorList(False).size() - store.executorList(True).size()


class Writes(unittest.TestCase):
    def assert_whole(self, table):
        expected = digest(f"({ROWS.format('id')})", halley=False)
        self.assertEqual(digest(table, halley=False), expected)
        self.assertEqual(digest(table, halley=True), expected)

    def test_an_executor_dies_in_the_middle(self):
        for store in ROOTS:
            for kind in FORMATS:
                with self.subTest(store=store, kind=kind):
                    before = lost_executors()
                    query = ROWS.format("strike(id, 'halt')")
                    self.assert_whole(write(store, kind, f"halted_{kind}", query))
                    self.assertEqual(lost_executors(), before + 1)

    def test_a_stalled_task_is_overtaken(self):
        """It runs first, while the executors are still on two hosts."""
        query = ROWS.format("strike(id, 'stall')")
        for kind in FORMATS:
            with self.subTest(kind=kind):
                self.assert_whole(write("disk", kind, f"stalled_{kind}", query))

    def test_other_engines_read_what_they_read_from_spark(self):
        readers = {
            "parquet": lambda path: pyarrow.parquet.read_table(path),
            "delta": lambda path: DeltaTable(path).to_pyarrow_table(),
            "iceberg": lambda path: StaticTable.from_metadata(str(path)).scan().to_arrow(),
        }
        for kind, read in readers.items():
            with self.subTest(kind=kind):
                write("disk", kind, f"spark_{kind}", TYPES, halley=False)
                write("disk", kind, f"halley_{kind}", TYPES)
                sparks, halleys = (LOCAL / f"{engine}_{kind}" for engine in ["spark", "halley"])
                files = [str(file) for file in halleys.rglob("*.parquet")]
                self.assertIn("halley", pyarrow.parquet.read_metadata(files[0]).created_by)
                self.assertEqual(read(halleys).num_rows, 30000)
                for reader in [read, through_duckdb]:
                    self.assertTrue(text(reader(halleys)) == text(reader(sparks)), reader)
                self.assertEqual(duckdb.read_parquet(files).filter("d > 1").shape[0], 1)


def through_duckdb(path):
    return duckdb.read_parquet(f"{path}/**/*.parquet").to_arrow_table()


def text(table):
    """As text, a NaN equals itself."""
    return str(table.sort_by("id").to_pylist())


if __name__ == "__main__":
    unittest.main()
