package dev.halley.lakes;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import org.apache.hadoop.hive.ql.udf.UDFRand;
import org.apache.hadoop.hive.ql.udf.UDFRegExpExtract;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFAssertTrue;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSortArray;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSplit;
import org.apache.spark.sql.hive.HiveUDFExpressionBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's simple and generic UDFs run in the dispatcher. */
@ExtendWith(Lakes.class)
class HiveUdfTest {
  private static Differential sql;

  @BeforeAll
  static void open() {
    sql = Differential.open();
    register("simple", UDFRegExpExtract.class);
    register("drawn", UDFRand.class);
    register("generic", GenericUDFSplit.class);
    register("sorted", GenericUDFSortArray.class);
    register("asserted", GenericUDFAssertTrue.class);
    sql.run(
        "CREATE TABLE t USING parquet AS"
            + " SELECT id, if(id % 4 = 0, NULL, concat(id, ',', id % 7)) AS s FROM range(20000)");
  }

  /** As CREATE FUNCTION does, which would need a metastore. */
  private static void register(String name, Class<?> function) {
    sql.spark()
        .sessionState()
        .functionRegistry()
        .createOrReplaceTempFunction(
            name,
            arguments -> HiveUDFExpressionBuilder.makeExpression(name, function, arguments),
            "hive");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT simple(s, ',(.)', 1), generic(s, ','), sorted(generic(s, ',')) FROM t",
        "SELECT simple(s, ',(.)', 1), count(*) FROM t WHERE generic(s, ',')[1] <> '3' GROUP BY 1",
        "SELECT id, drawn(7L), drawn(7L) FROM t",
        "SELECT if(id < 5, string(asserted(id < 5)), s) FROM t"
      })
  void theOperatorStaysNative(String query) {
    sql.check(query, Route.dispatched("Hive UDF"));
  }
}
