package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import dev.halley.testkit.probe.SerdeKit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each check compares Halley's rows with plain Spark's, and asserts where the query ran. */
class AbbreviateTest {
  private final Differential sql = Differential.open();

  @BeforeEach
  void createTable() {
    sql.run(
        """
        CREATE TABLE names USING parquet AS
        SELECT * FROM VALUES ('Edmond Halley', 7), ('comet', 5), ('naïveté', 4), ('', 0), (NULL, 3) AS t(name, n)
        """);
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void aConstantWidthRunsNatively() {
    sql.check(
        "SELECT abbreviate(name, 5), abbreviate(name, 1), abbreviate(name, -1) FROM names",
        Route.NATIVE);
    assertEquals(
        "Edmond…",
        sql.spark().sql("SELECT abbreviate(name, 7) FROM names WHERE n = 7").first().getString(0));
  }

  @Test
  void agreesWithSparkOnEveryTypeAndOnRandomValues() {
    SerdeKit.check("abbreviate('Edmond Halley', 7)");
  }

  @Test
  void aWidthFromAColumnIsDispatched() {
    sql.check("SELECT abbreviate(name, n) FROM names", Route.dispatched("must be a constant"));
  }

  @Test
  void withoutTheDispatcherTheSameReasonReachesTheUser() {
    sql.set("spark.halley.dispatcher.enabled", false)
        .check("SELECT abbreviate(name, n) FROM names", Route.spark("must be a constant"));
  }
}
