package dev.halley.testkit.probe;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.AtLeastNNonNulls;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.CollationAwareMurmur3Hash;
import org.apache.spark.sql.catalyst.expressions.CollationAwareXxHash64;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.KnownNotContainsNull;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.KnownNullable;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;

/** The nodes that no other example reaches. */
final class RareNodes {
  private static final String QUERIES =
      """
      lead(a, 1, 'y') OVER (ORDER BY a) FROM VALUES ('x') t(a)
      lag(a, 1, 'y') OVER (ORDER BY a) FROM VALUES ('x') t(a)
      array()
      aggregate(array(1L), 0L, (sum, x) -> sum + x)
      aggregate(array(1F), 0F, (sum, x) -> sum + x)
      aggregate(array(1D), 0D, (sum, x) -> sum + x)
      stack(1, 1, 2, 3)
      sequence(1, 9, 2)
      concat_ws('-', 'a', 'b', 'c')
      concat_ws('-', array('a'), array('b'), array('c'))
      date_format(TIMESTAMP '2020-01-31 00:00:00', 'yyyy-MM-dd')
      """;

  private RareNodes() {}

  static List<String> queries() {
    return QUERIES.lines().toList();
  }

  /** Those that only the optimizer or the planner makes. */
  static List<Expression> built() {
    DecimalType money = DataTypes.createDecimalType(10, 2);
    Expression number = Nodes.column(0, LongType);
    Expression text = Nodes.column(0, StringType);
    List<Expression> nodes =
        new ArrayList<>(
            List.of(
                new KnownNullable(number),
                new KnownNotNull(number),
                new KnownNotContainsNull(Nodes.column(0, DataTypes.createArrayType(IntegerType))),
                new KnownFloatingPointNormalized(
                    new NormalizeNaNAndZero(Nodes.column(0, DoubleType))),
                new UnscaledValue(Nodes.column(0, money)),
                new InSet(number, Scala.seq(Collections.singletonList(null)).toSet()),
                new PivotFirst(text, number, Scala.seq(Collections.singletonList(null)), 0, 0),
                new Empty2Null(text),
                new AtLeastNNonNulls(1, Scala.seq(List.of(number, text))),
                new CollationAwareMurmur3Hash(Scala.seq(List.of(number))),
                new CollationAwareXxHash64(Scala.seq(List.of(number))),
                new BloomFilterAggregate(number),
                new BloomFilterMightContain(new Literal(null, BinaryType), number),
                CharVarcharUtils.addPaddingForScan(charColumn()),
                CharVarcharUtils.stringLengthCheck(text, DataType.fromDDL("char(3)")),
                CharVarcharUtils.stringLengthCheck(text, DataType.fromDDL("varchar(3)"))));
    for (boolean nullOnOverflow : List.of(true, false)) {
      nodes.add(new MakeDecimal(number, 10, 2, nullOnOverflow));
      nodes.add(new CheckOverflow(Nodes.column(0, money), money, nullOnOverflow));
    }
    return nodes;
  }

  private static Attribute charColumn() {
    StructType table = new StructType().add("c0", DataType.fromDDL("char(3)"));
    return DataTypeUtils.toAttribute(
        CharVarcharUtils.replaceCharVarcharWithStringInSchema(table).fields()[0]);
  }
}
