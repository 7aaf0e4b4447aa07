package dev.halley.testkit;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SortOrder$;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;
import scala.collection.immutable.Seq;

/** Works out which orders of its rows a query with ORDER BY allows. */
final class Ordering {
  private final List<NamedExpression> keys = new ArrayList<>();
  private int offset;
  private int limit = Integer.MAX_VALUE;

  private Ordering() {}

  /** Rows that tie in the sort, of which any {@code taken} may appear, in any order. */
  record Tie(List<List<?>> rows, int taken) {}

  /**
   * The result as runs of ties, or nothing if the query has no order. It runs the query again, with
   * its sort keys and without its limit, because a limit may cut through a tie.
   */
  static Optional<List<Tie>> ties(Dataset<?> query) {
    Ordering ordering = new Ordering();
    return ordering
        .withKeys(query.queryExecution().analyzed())
        .map(plan -> ordering.run(query, plan));
  }

  private Optional<LogicalPlan> withKeys(LogicalPlan plan) {
    if (plan instanceof Sort sort && sort.global()) {
      for (SortOrder order : asJava(sort.order())) {
        keys.add(
            new Alias(
                order.child(),
                "key",
                NamedExpression$.MODULE$.newExprId(),
                seq(List.of()),
                Option.empty(),
                seq(List.of())));
      }
      List<NamedExpression> columns = new ArrayList<>(asJava(sort.output()));
      columns.addAll(keys);
      return Optional.of(new Project(seq(columns), sort));
    } else if (plan instanceof Project project) {
      return withKeys(project.child())
          .map(
              child -> {
                List<NamedExpression> columns = new ArrayList<>(asJava(project.projectList()));
                keys.forEach(key -> columns.add(key.toAttribute()));
                return new Project(seq(columns), child);
              });
    } else if (plan instanceof WithCTE with) {
      return withKeys(with.plan()).map(with::withNewPlan);
    } else if (plan instanceof GlobalLimit first) {
      limit = Math.min(limit, Math.max(0, count(first.limitExpr()) - offset));
      return withKeys(first.child());
    } else if (plan instanceof Offset skip) {
      offset += count(skip.offsetExpr());
      return withKeys(skip.child());
    } else if (plan instanceof LocalLimit || plan instanceof SubqueryAlias) {
      return withKeys(plan.children().head());
    }
    return Optional.empty();
  }

  private List<Tie> run(Dataset<?> query, LogicalPlan plan) {
    SparkSession spark = (SparkSession) query.sparkSession();
    List<InternalRow> rows =
        Answer.collect(org.apache.spark.sql.classic.Dataset.ofRows(spark, plan).queryExecution());
    List<SortOrder> byKeys = new ArrayList<>();
    for (NamedExpression key : keys) {
      var column =
          new BoundReference(
              query.schema().size() + byKeys.size(), key.toAttribute().dataType(), true);
      byKeys.add(SortOrder$.MODULE$.apply(column, Ascending$.MODULE$, seq(List.of())));
    }
    InterpretedOrdering order = new InterpretedOrdering(seq(byKeys));
    int last = (int) Math.min(rows.size(), (long) offset + limit);
    List<Tie> ties = new ArrayList<>();
    int start = 0;
    while (start < last) {
      int end = start + 1;
      while (end < rows.size() && order.compare(rows.get(start), rows.get(end)) == 0) {
        end++;
      }
      int taken = Math.min(end, last) - Math.max(start, offset);
      if (taken > 0) {
        ties.add(new Tie(Answer.Rows.of(rows.subList(start, end), query.schema()).rows(), taken));
      }
      start = end;
    }
    return ties;
  }

  private static int count(Expression constant) {
    return (Integer) constant.eval(InternalRow.empty());
  }

  private static <T> Seq<T> seq(List<T> list) {
    return asScala(list).toList();
  }
}
