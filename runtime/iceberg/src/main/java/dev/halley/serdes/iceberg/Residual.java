package dev.halley.serdes.iceberg;

import dev.halley.exec.Scala;
import dev.halley.exec.scan.ParquetReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.BoundPredicate;
import org.apache.iceberg.expressions.BoundReference;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;

/**
 * The part of the filter by which Iceberg would skip a file's rows. A scan whose files are to be
 * rewritten has none. What has no translation here passes every row.
 */
final class Residual {
  private final Hidden.Partition partition;
  private final List<Attribute> output = new ArrayList<>();
  private final Map<Integer, Attribute> byId = new HashMap<>();

  Residual(Hidden.Partition partition) {
    this.partition = partition;
    for (NestedField field : partition.projection().columns()) {
      Attribute column = DataTypeUtils.toAttribute(Stored.field(field));
      output.add(column);
      byId.put(field.fieldId(), column);
    }
  }

  ParquetReading readingOf(FileScanTask task) {
    var bound =
        Binder.bind(
            partition.projection().asStruct(),
            Expressions.rewriteNot(task.residual()),
            partition.isCaseSensitive());
    return ParquetReading.byFieldId(output, List.of(translate(bound)));
  }

  private Expression translate(org.apache.iceberg.expressions.Expression filter) {
    if (filter instanceof org.apache.iceberg.expressions.And both) {
      return new And(translate(both.left()), translate(both.right()));
    } else if (filter instanceof org.apache.iceberg.expressions.Or either) {
      return new Or(translate(either.left()), translate(either.right()));
    } else if (filter instanceof BoundPredicate<?> test
        && test.term() instanceof BoundReference<?> field
        && byId.containsKey(field.fieldId())) {
      return translate(test, byId.get(field.fieldId()));
    }
    return Literal.TrueLiteral();
  }

  private static Expression translate(BoundPredicate<?> test, Attribute column) {
    return switch (test.op()) {
      case IS_NULL -> new IsNull(column);
      case NOT_NULL -> new IsNotNull(column);
      case LT -> new LessThan(column, operand(test, column));
      case LT_EQ -> new LessThanOrEqual(column, operand(test, column));
      case GT -> new GreaterThan(column, operand(test, column));
      case GT_EQ -> new GreaterThanOrEqual(column, operand(test, column));
      case EQ -> new EqualTo(column, operand(test, column));
      case STARTS_WITH -> new StartsWith(column, operand(test, column));
      case IN ->
          new In(
              column,
              Scala.seq(
                  test.asSetPredicate().literalSet().stream()
                      .map(value -> literal(value, test, column))
                      .toList()));
      default -> Literal.TrueLiteral();
    };
  }

  private static Expression operand(BoundPredicate<?> test, Attribute column) {
    return literal(test.asLiteralPredicate().literal().value(), test, column);
  }

  private static Expression literal(Object value, BoundPredicate<?> test, Attribute column) {
    return new Literal(SparkUtil.internalToSpark(test.term().type(), value), column.dataType());
  }
}
