package dev.halley.testkit;

import com.google.common.base.Throwables;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** What running a query gave. */
public sealed interface Answer extends Serializable {
  /** A result, with the type of each column. */
  record Rows(List<String> types, List<List<?>> rows) implements Answer {
    public static Rows of(List<InternalRow> rows, StructType schema) {
      return new Rows(
          Arrays.stream(schema.fields()).map(field -> field.dataType().catalogString()).toList(),
          rows.stream().<List<?>>map(row -> Values.row(row, schema)).toList());
    }

    @Override
    public String toString() {
      return rows.size() + " rows" + Comparison.listed(rows);
    }
  }

  /**
   * An error.
   *
   * @param condition Spark's error condition, or empty if it has none
   */
  record Failure(String type, String condition, Throwable error) implements Answer {
    /** Looks through the exceptions in which the scheduler wraps a task's. */
    public static Failure of(Throwable error) {
      for (Throwable cause : Throwables.getCausalChain(error)) {
        if (cause instanceof SparkThrowable spark && spark.getCondition() != null) {
          return new Failure(cause.getClass().getName(), spark.getCondition(), cause);
        }
      }
      Throwable root = Throwables.getRootCause(error);
      return new Failure(root.getClass().getName(), "", root);
    }

    @Override
    public String toString() {
      return error.toString();
    }
  }

  /** Runs a query as {@code collect} does, but keeps values that a Row would change. */
  static Answer of(Dataset<?> query) {
    try {
      List<InternalRow> rows = collect(query.queryExecution());
      return Rows.of(rows, query.queryExecution().executedPlan().schema());
    } catch (Exception e) {
      return Failure.of(e);
    }
  }

  /** The rows of a query, in Spark's internal form. */
  static List<InternalRow> collect(QueryExecution query) {
    return Arrays.asList(
        SQLExecution.withNewExecutionId(
            query, Option.apply("collect"), () -> query.executedPlan().executeCollect()));
  }
}
