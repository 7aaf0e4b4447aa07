package dev.halley.exec;

import dev.halley.serde.Settings;
import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.EquivalentExpressions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.optimizer.CollapseProject$;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * What a projection or a filter repeats. Spark's generated code evaluates these first, so they
 * raise their errors even where {@code IN}, {@code OR} or {@code try_add} would have guarded them.
 */
public final class SharedSubexpressions {
  private static final String IN_FILTERS = "spark.sql.subexpressionElimination.filterExec.enabled";

  private SharedSubexpressions() {}

  public static List<Expression> of(ProjectExec project, SQLConf conf) {
    return among(
        Scala.list(project.projectList()).stream().map(Expression.class::cast).toList(), conf);
  }

  /** A condition that is tested outside whole-stage code, after the parts that it repeats. */
  public static Expression testedFirstIn(Expression condition, SQLConf conf) {
    // Each of these holds for every row, and raises its part's errors.
    return among(List.of(condition), conf).stream()
        .<Expression>map(part -> new Or(new IsNull(part), Literal.TrueLiteral()))
        .reduce(And::new)
        .<Expression>map(parts -> new And(parts, condition))
        .orElse(condition);
  }

  /** From Spark 4.2, a filter's conditions share theirs too, unless all are cheap. */
  static List<Expression> of(List<Expression> conditions, SQLConf conf) {
    List<Expression> shared =
        new Settings(conf).sparks(IN_FILTERS, false) ? among(conditions, conf) : List.of();
    return shared.stream().allMatch(CollapseProject$.MODULE$::isCheap) ? List.of() : shared;
  }

  private static List<Expression> among(List<Expression> expressions, SQLConf conf) {
    if (GeneratedCode.isOff(conf) || !conf.subexpressionEliminationEnabled()) {
      return List.of();
    }
    EquivalentExpressions seen =
        new EquivalentExpressions(conf.subexpressionEliminationSkipForShotcutExpr());
    expressions.forEach(each -> seen.addExprTree(each, seen.addExprTree$default$2()));
    return Scala.list(seen.getCommonSubexpressions()).stream()
        .filter(shared -> Types.isCarried(shared.dataType()))
        .toList();
  }
}
