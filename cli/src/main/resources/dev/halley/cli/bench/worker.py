"""Runs the benchmark's queries on Sail or DuckDB. It ends when its input does."""

import json
import resource
import sys
import time
from collections.abc import Callable, Sized
from pathlib import Path

Run = Callable[[str], Sized]


def start_sail(tables: list[Path], cores: int) -> Run:
    """Sail takes every core, and is reached through Spark's own client."""
    from pysail.spark import SparkConnectServer
    from pyspark.sql import SparkSession

    server = SparkConnectServer("127.0.0.1", 0)
    server.start()
    host, port = server.listening_address
    spark = SparkSession.builder.remote(f"sc://{host}:{port}").getOrCreate()
    for table in tables:
        spark.read.parquet(str(table)).createOrReplaceTempView(table.name)

    # The server stops once nothing refers to it.
    return lambda query, keep=server: spark.sql(query).collect()


def start_duckdb(tables: list[Path], cores: int) -> Run:
    import duckdb

    database = duckdb.connect(config={"threads": cores, "autoinstall_known_extensions": False})
    # No other engine keeps what it has read from one query to the next.
    database.execute("SET enable_external_file_cache = false")
    for table in tables:
        database.read_parquet([str(file) for file in table.glob("*.parquet")]).create_view(
            table.name
        )
    return lambda query: database.execute(query).fetchall()


def reply(seconds: float = 0, rows: int = 0, problem: str = "") -> None:
    peak = (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10 if sys.platform == "linux" else 0
    )
    fields = {"seconds": seconds, "rows": rows, "problem": problem, "peakBytes": peak}
    print("\nreply: " + json.dumps(fields), flush=True)


def main() -> None:
    setup = json.loads(sys.stdin.readline())
    tables = sorted({file.parent for file in Path(setup["data"]).glob("*/*.parquet")})
    run = {"SAIL": start_sail, "DUCKDB": start_duckdb}[setup["engine"]](tables, setup["cores"])
    reply()
    for line in sys.stdin:
        query = setup["script"]["queries"][json.loads(line)["query"]]
        start = time.perf_counter()
        try:
            rows = len(run(query))
        except Exception as error:
            reply(problem=repr(error))
        else:
            reply(time.perf_counter() - start, rows)


main()
