package dev.halley.serdes.aggregate;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.EvalMode.TRY;
import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.NULL;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.ORDERED;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.STRUCT;
import static dev.halley.annotations.SqlType.TIME;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;
import static dev.halley.annotations.SqlType.YEAR_MONTH_INTERVAL;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.Modes;
import dev.halley.serdes.Ties;
import dev.halley.version.NewerFields;
import dev.halley.version.SparkApi;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitAndAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitOrAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitXorAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;

/** The aggregate functions that count, add up or pick values. */
final class AggregateSerdes {
  private AggregateSerdes() {}

  /** A function whose value depends only on which rows it gets. */
  abstract static class Unordered<T extends AggregateFunction> extends AggregateSerde<T> {
    @Override
    public boolean isBlindToOrder(T node) {
      return true;
    }
  }

  /** Keeps the first of the values that tie. */
  abstract static class Extreme<T extends AggregateFunction> extends AggregateSerde<T> {
    @Override
    public boolean isBlindToOrder(T node) {
      return !Ties.canBeToldApart(node.dataType());
    }
  }

  @Serde(of = Count.class, kernel = Kernels.COUNT)
  @AcceptsTypes(CARRIED)
  abstract static class Counting extends Unordered<Count> {
    /** One argument that is null where any is. Spark evaluates none that cannot be. */
    @Arguments
    static List<Expression> counted(Count count) {
      List<Expression> nullable =
          Scala.list(count.children()).stream().filter(Expression::nullable).toList();
      if (nullable.size() == 1) {
        return nullable;
      }
      Expression present = Literal.TrueLiteral();
      Expression absent = new Literal(null, DataTypes.BooleanType);
      Optional<Expression> anyNull = nullable.stream().<Expression>map(IsNull::new).reduce(Or::new);
      return List.of(
          anyNull.<Expression>map(test -> new If(test, absent, present)).orElse(present));
    }
  }

  @Serde(
      of = Sum.class,
      kernel = Kernels.SUM,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes({NUMERIC, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL})
  abstract static class Adding extends AggregateSerde<Sum> {
    @Mode
    static EvalMode mode(Sum sum) {
      return Modes.of(SparkApi.running().evalMode(sum));
    }

    /** A sum of floats rounds, and one that overflows on its way may come back in another order. */
    @Override
    public boolean isBlindToOrder(Sum node) {
      DataType type = node.child().dataType();
      if (type instanceof LongType) {
        return mode(node) == LEGACY || node.child() instanceof UnscaledValue;
      }
      return type instanceof IntegralType || hasRoomToAdd(type);
    }
  }

  @Serde(
      of = Average.class,
      kernel = Kernels.AVG,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes({NUMERIC, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL})
  abstract static class Averaging extends AggregateSerde<Average> {
    @Mode
    static EvalMode mode(Average average) {
      return Modes.of(average.evalMode());
    }

    /** Integers are added up as doubles, which round. */
    @Override
    public boolean isBlindToOrder(Average node) {
      return hasRoomToAdd(node.child().dataType());
    }
  }

  @Serde(of = Min.class, kernel = Kernels.MIN)
  @AcceptsTypes(ORDERED)
  abstract static class Minimum extends Extreme<Min> {}

  @Serde(of = Max.class, kernel = Kernels.MAX)
  @AcceptsTypes(ORDERED)
  abstract static class Maximum extends Extreme<Max> {}

  @Serde(of = MinBy.class, kernel = Kernels.MIN_BY)
  @AcceptsTypes(args = {@Arg(CARRIED), @Arg(ORDERED)})
  abstract static class AtMinimum extends AggregateSerde<MinBy> {}

  @Serde(of = MaxBy.class, kernel = Kernels.MAX_BY)
  @AcceptsTypes(args = {@Arg(CARRIED), @Arg(ORDERED)})
  abstract static class AtMaximum extends AggregateSerde<MaxBy> {}

  @Serde(of = First.class, kernel = Kernels.FIRST)
  @AcceptsTypes(CARRIED)
  abstract static class FirstValue extends AggregateSerde<First> {
    @Extracts
    static boolean ignoresNulls(First first) {
      return first.ignoreNulls();
    }
  }

  @Serde(of = Last.class, kernel = Kernels.LAST)
  @AcceptsTypes(CARRIED)
  abstract static class LastValue extends AggregateSerde<Last> {
    @Extracts
    static boolean ignoresNulls(Last last) {
      return last.ignoreNulls();
    }
  }

  @Serde(of = BitAndAgg.class, kernel = Kernels.BIT_AND)
  @AcceptsTypes(INTEGRAL)
  abstract static class BitsAnd extends Unordered<BitAndAgg> {}

  @Serde(of = BitOrAgg.class, kernel = Kernels.BIT_OR)
  @AcceptsTypes(INTEGRAL)
  abstract static class BitsOr extends Unordered<BitOrAgg> {}

  @Serde(of = BitXorAgg.class, kernel = Kernels.BIT_XOR)
  @AcceptsTypes(INTEGRAL)
  abstract static class BitsXor extends Unordered<BitXorAgg> {}

  abstract static class Collecting<T extends AggregateFunction> extends AggregateSerde<T> {
    @Unsupported(reason = "it says RESPECT NULLS, and Halley drops them")
    static boolean keepsNulls(AggregateFunction collect) {
      return !NewerFields.ignoreNulls(collect);
    }
  }

  @Serde(of = CollectList.class, kernel = Kernels.COLLECT_LIST)
  @AcceptsTypes(CARRIED)
  abstract static class Listing extends Collecting<CollectList> {}

  @Serde(of = CollectSet.class, kernel = Kernels.COLLECT_SET)
  @AcceptsTypes(FLOATING)
  @AcceptsTypes({
    NULL,
    BOOLEAN,
    INTEGRAL,
    DECIMAL,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    TIME,
    YEAR_MONTH_INTERVAL,
    DAY_TIME_INTERVAL,
    ARRAY,
    STRUCT
  })
  abstract static class Gathering extends Collecting<CollectSet> {}

  /** Spark gives a sum of decimals ten more digits, where the type has that many left. */
  private static boolean hasRoomToAdd(DataType type) {
    return type instanceof DecimalType decimal
        && decimal.precision() + 10 <= DecimalType.MAX_PRECISION();
  }
}
