package dev.halley.tests;

import static java.util.stream.Collectors.joining;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Rows of many columns run natively only where the memory limit has room for them. */
class WideRowsTest {
  private static final String LIMIT = "spark.halley.memory.limit";
  private static final String COLUMNS =
      IntStream.range(0, 120).mapToObj(i -> "hash(id, " + i + ") AS c" + i).collect(joining(", "));

  private final Differential sql =
      Differential.open()
          .run(
              "CREATE TABLE wide USING parquet AS SELECT " + COLUMNS + " FROM range(5000)",
              "CREATE TABLE small USING parquet AS SELECT * FROM wide LIMIT 5");

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void aScanStaysOnSparkIfItsPagesWouldNotFit() {
    sql.check("SELECT sum(hash(*)) FROM wide", Route.NATIVE);
    sql.set(LIMIT, "8m");
    sql.check("SELECT sum(hash(*)) FROM wide", Route.spark("a page of each of its many columns"));
    sql.check("SELECT sum(hash(c0, c119)) FROM wide", Route.NATIVE);
    sql.check("SELECT sum(hash(*)) FROM small", Route.NATIVE);
  }

  @Test
  void aShuffleStaysOnSparkIfItsBlocksWouldBeTiny() {
    String query = "SELECT sum(hash(*)) FROM (SELECT /*+ REBALANCE(%d) */ * FROM small)";
    sql.check(query.formatted(2000), Route.NATIVE);
    sql.set(LIMIT, "8m");
    sql.check(query.formatted(2000), Route.spark("too few of its wide rows"));
    sql.check(query.formatted(20), Route.NATIVE);
  }

  @Test
  void tasksWithoutRowsGiveNone() {
    sql.check("SELECT /*+ REPARTITION(20) */ * FROM small", Route.NATIVE);
  }
}
