package dev.halley.serdes.aggregate;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;

/**
 * The last step of a pivot. The aggregate below it gives one row for each group and key, so their
 * order cannot show.
 */
@Serde(of = PivotFirst.class, kernel = Kernels.PIVOT)
@AcceptsTypes(
    args = {@Arg(ORDERED), @Arg({BOOLEAN, NUMERIC}), @Arg(sameAs = 0, constant = true)},
    varargs = @Arg(sameAs = 0, constant = true))
abstract class PivotSerde extends AggregateSerdes.Unordered<PivotFirst> {
  @Arguments
  static List<Expression> keyValueAndListedKeys(PivotFirst node) {
    List<Expression> arguments = new ArrayList<>(List.of(node.pivotColumn(), node.valueColumn()));
    for (Object key : Scala.list(node.pivotColumnValues())) {
      arguments.add(new Literal(key, node.pivotColumn().dataType()));
    }
    return arguments;
  }

  @Unsupported(reason = "it lists a value twice, which Spark's versions treat differently")
  static boolean repeatsKey(PivotFirst node) {
    return node.indexSize() != node.pivotColumnValues().size();
  }

  @Unsupported(reason = "Spark matches NaN, or a binary value, by the identity of a JVM object")
  static boolean matchesByIdentity(PivotFirst node) {
    return node.pivotColumn().dataType() instanceof BinaryType
        || node.pivotColumnValues()
            .exists(key -> key instanceof Number number && Double.isNaN(number.doubleValue()));
  }

  @Unsupported(reason = "Spark's lookup of an array or a struct may fail on a null")
  static boolean mayLookUpNull(PivotFirst node) {
    DataType type = node.pivotColumn().dataType();
    return !(type instanceof AtomicType)
        && (node.pivotColumn().nullable() || node.pivotColumnValues().exists(key -> key == null));
  }
}
