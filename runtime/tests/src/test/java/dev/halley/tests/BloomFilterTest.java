package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The pair behind Spark's runtime filters. SQL has no names for them, so the test adds some. */
class BloomFilterTest {
  private final Differential sql = Differential.open();

  @BeforeEach
  void register() {
    FunctionRegistry functions = sql.spark().sessionState().functionRegistry();
    functions.registerFunction(
        new FunctionIdentifier("bloom"),
        args -> new BloomFilterAggregate(args.apply(0), args.apply(1), args.apply(2)),
        "built-in");
    functions.registerFunction(
        new FunctionIdentifier("might_contain"),
        args -> new BloomFilterMightContain(args.apply(0), args.apply(1)),
        "built-in");
    sql.run("CREATE TEMP VIEW t AS SELECT NULLIF(id - 500, 3) AS n FROM range(0, 1000, 1, 2)");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void filtersEqualSparksToTheBit() {
    sql.check(
        """
        SELECT bloom(n, 900L, 5000L), bloom(CAST(n AS INT), 9000L, 4096L),
          bloom(CAST(n AS STRING), 500L, 7001L), bloom(n, 9L, 64L) FILTER (WHERE n > 9999)
        FROM t
        """,
        Route.NATIVE);
  }

  @Test
  void falsePositivesAreSparksToo() throws IOException {
    // An empty filter of the first format, with two hashes and five words.
    byte[] empty = ByteBuffer.allocate(52).putInt(1).putInt(2).putInt(5).array();
    BloomFilter old = BloomFilter.readFrom(empty);
    LongStream.range(0, 100).forEach(old::putLong);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    old.writeTo(bytes);
    sql.check(
        """
        SELECT n, might_contain((SELECT bloom(n, 100L, 300L) FROM t WHERE n > 400), n),
          might_contain((SELECT bloom(n, 9L, 64L) FROM t WHERE n > 9999), n), might_contain(X'%s', n)
        FROM t
        """
            .formatted(HexFormat.of().formatHex(bytes.toByteArray())),
        Route.NATIVE);
  }

  @Test
  void aRuntimeFilterStaysNative() {
    Outcome outcome =
        sql.set("spark.sql.autoBroadcastJoinThreshold", -1)
            .set("spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold", 1)
            .run("CREATE TABLE big USING parquet AS SELECT id, id % 50 AS k FROM range(500)")
            .check(
                "SELECT a.id, b.id FROM big a JOIN big b ON a.k = b.k WHERE b.id = 7",
                Route.NATIVE);
    assertThat(outcome.plan().toString()).contains("might_contain");
  }
}
