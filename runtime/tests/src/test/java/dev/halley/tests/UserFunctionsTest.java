package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.io.IOException;
import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import scala.Function1;

/** Java and Scala UDFs run in the dispatcher as they do in Spark. */
class UserFunctionsTest {
  private static final Route DISPATCHED = Route.dispatched("it calls JVM code");
  private static Differential sql;

  @BeforeAll
  static void open() {
    sql = Differential.open();
    sql.run(
        "CREATE TABLE t USING parquet AS SELECT id, nullif(CAST(id AS STRING), '3') AS s"
            + " FROM range(0, 20, 1, 2)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void javaFunctionsTakeAndGiveRows() {
    UDF2<Long, Row, Row> swap = (id, row) -> RowFactory.create(row.get(0), id + 1);
    sql.spark().udf().register("swap", swap, StructType.fromDDL("s string, id long"));
    sql.check("SELECT swap(id, struct(s)) FROM t", DISPATCHED);
  }

  @Test
  @SuppressWarnings("deprecation") // The typed form needs a Scala compiler for its type tags.
  void scalaFunctionsSeeTheirTask() {
    sql.set("spark.sql.legacy.allowUntypedScalaUDF", true);
    var tag = (Function1<String, String> & Serializable) s -> s + TaskContext.getPartitionId();
    sql.spark().udf().register("tag", functions.udf(tag, DataTypes.StringType));
    sql.check("SELECT tag(s) FROM t", DISPATCHED);
  }

  @Test
  void aFunctionIsCalledOnceForEachRowThatReachesIt() {
    LongAccumulator calls = sql.spark().sparkContext().longAccumulator();
    UDF1<Long, Long> counted =
        id -> {
          calls.add(1);
          return id;
        };
    sql.spark().udf().register("counted", counted, DataTypes.LongType);
    sql.check("SELECT if(id < 5, counted(id), 0) FROM t", DISPATCHED);
    // Five on each engine.
    assertThat(calls.sum()).isEqualTo(10);

    calls.reset();
    sql.set("spark.sql.subexpressionElimination.enabled", false)
        .check("SELECT counted(id), counted(id) FROM t WHERE id < 5", DISPATCHED);
    sql.set("spark.sql.subexpressionElimination.enabled", true);
    assertThat(calls.sum()).isEqualTo(20);
  }

  @Test
  void anExceptionKeepsItsCause() {
    UDF1<Long, Long> failing =
        id -> {
          throw new IOException("from the function");
        };
    sql.spark().udf().register("failing", failing, DataTypes.LongType);
    Outcome outcome = sql.checkFails("SELECT failing(id) FROM t", DISPATCHED, "FAILED_EXECUTE_UDF");
    assertThat(((Answer.Failure) outcome.actual()).error())
        .hasCauseThat()
        .hasMessageThat()
        .isEqualTo("from the function");
  }

  @Test
  void aFunctionThatCannotBeSerializedFailsAsOnSpark() {
    Object captured = new Object();
    UDF1<Long, Boolean> stuck = id -> captured.equals(id);
    sql.spark().udf().register("stuck", stuck, DataTypes.BooleanType);
    sql.checkFails(
        "SELECT stuck(id) FROM t", Route.spark("cannot be serialized"), "NotSerializableException");
  }
}
