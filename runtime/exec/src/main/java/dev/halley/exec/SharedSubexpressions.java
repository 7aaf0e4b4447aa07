package dev.halley.exec;

import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.EquivalentExpressions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * What a projection repeats. Spark's generated code evaluates these first, so they raise their
 * errors even where {@code IN}, {@code OR} or {@code try_add} would have guarded them.
 */
public final class SharedSubexpressions {
  private SharedSubexpressions() {}

  public static List<Expression> of(ProjectExec project, SQLConf conf) {
    if (GeneratedCode.isOff(conf) || !conf.subexpressionEliminationEnabled()) {
      return List.of();
    }
    EquivalentExpressions seen =
        new EquivalentExpressions(conf.subexpressionEliminationSkipForShotcutExpr());
    for (NamedExpression column : Scala.list(project.projectList())) {
      seen.addExprTree((Expression) column, seen.addExprTree$default$2());
    }
    return Scala.list(seen.getCommonSubexpressions()).stream()
        .filter(shared -> Types.isCarried(shared.dataType()))
        .toList();
  }
}
