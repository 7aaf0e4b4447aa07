package com.example.outside;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import dev.halley.testkit.probe.SerdeKit;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the compiler cannot see, the planner refuses, and it names the serde. */
class FaultySerdesTest {
  private static final DataType NARROW = DataTypes.createDecimalType(10, 4);
  private static final DataType WIDE = DataTypes.createDecimalType(12, 6);

  private final Differential sql =
      Differential.open()
          .run(
              "CREATE TABLE t USING parquet AS SELECT * FROM VALUES (1.2345::DECIMAL(10, 4), 'comet', 1), (0::DECIMAL(10, 4), '', 2) t(d, s, n)");

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          passed    | Passed in test-classes gives decimal(10,4) where Spark gives decimal(12,6)
          magnitude | no scalar kernel takes abs(decimal(10,4)) -> decimal(12,6)
          """)
  void aResultOfAnotherScaleIsDispatched(String function, String reason) {
    register(function, NARROW);
    sql.check("SELECT " + function + "(d) FROM t", Route.NATIVE);
    register(function, WIDE);
    sql.check("SELECT " + function + "(d) FROM t", Route.dispatched(reason));
  }

  @Test
  void aCallThatTheManifestLacksIsDispatched() {
    register("measured", DataTypes.StringType);
    register("listed", DataTypes.StringType);
    sql.check(
        "SELECT measured(s) FROM t",
        Route.dispatched("FaultySerdes$Measured in test-classes does not fit"));
    sql.check("SELECT listed(s) FROM t", Route.dispatched("takes concat(string, int)"));
  }

  @Test
  void anAggregateWithAnotherBufferStaysOnSpark() {
    sql.check(
        spark -> spark.table("t").select(functions.product(functions.col("n"))),
        Route.spark("Spark's is struct<double>"));
  }

  @Test
  void aRandomArgumentIsNotUsedTwice() {
    register("twice", DataTypes.DoubleType);
    sql.check("SELECT twice(double(n)) FROM t", Route.NATIVE);
    sql.check("SELECT twice(rand(7)) FROM t", Route.dispatched("nondeterministic argument twice"));
  }

  @Test
  void aNullFromANodeThatHasNoneNamesTheSerde() {
    sql.spark()
        .udf()
        .register(
            "emptied",
            functions.udf(new FaultySerdes.Same(), DataTypes.StringType).asNonNullable());
    sql.check("SELECT if(n = 1, emptied(s), 'other') FROM t", Route.NATIVE);
    Exception failure =
        assertThrows(Exception.class, () -> sql.spark().sql("SELECT emptied(s) FROM t").collect());
    assertThat(Throwables.getRootCause(failure))
        .hasMessageThat()
        .contains("FaultySerdes$Emptied in test-classes gave a null for emptied");
  }

  @Test
  void anExceptionNamesTheSerde() {
    String blame = "FaultySerdes$Throwing in test-classes threw java.lang.ClassCastException";
    String query = "SELECT throwing(n) FROM t";
    register("throwing", DataTypes.IntegerType);
    assertThat(
            Throwables.getStackTraceAsString(
                assertThrows(Exception.class, () -> sql.spark().sql(query).collect())))
        .contains(blame);
    sql.set("spark.halley.explain.fallback.strict.enabled", false)
        .check(query, Route.dispatched(blame));
  }

  @Test
  void theKitFindsAResultThatIsWrongForSomeTypes() {
    register("passed", NARROW);
    AssertionError found =
        assertThrows(
            AssertionError.class,
            () -> SerdeKit.check(sql.spark(), "passed(1.2345::DECIMAL(10, 4))"));
    assertThat(found)
        .hasMessageThat()
        .contains("gives decimal(9,1) where Spark gives decimal(10,4)");
    assertThat(found).hasMessageThat().contains("mirror: no example reaches overload 1");
  }

  private void register(String name, DataType result) {
    sql.spark().udf().register(name, new FaultySerdes.Same(), result);
  }
}
