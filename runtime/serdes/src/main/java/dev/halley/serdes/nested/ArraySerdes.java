package dev.halley.serdes.nested;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.NULL;
import static dev.halley.annotations.SqlType.ORDERED;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.TIME;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;
import static dev.halley.annotations.SqlType.YEAR_MONTH_INTERVAL;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.ArrayDistinct;
import org.apache.spark.sql.catalyst.expressions.ArrayExcept;
import org.apache.spark.sql.catalyst.expressions.ArrayIntersect;
import org.apache.spark.sql.catalyst.expressions.ArrayJoin;
import org.apache.spark.sql.catalyst.expressions.ArrayMax;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.ArrayPosition;
import org.apache.spark.sql.catalyst.expressions.ArrayRemove;
import org.apache.spark.sql.catalyst.expressions.ArrayRepeat;
import org.apache.spark.sql.catalyst.expressions.ArrayUnion;
import org.apache.spark.sql.catalyst.expressions.ArraysOverlap;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Flatten;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.catalyst.expressions.Slice;
import org.apache.spark.sql.catalyst.expressions.SortArray;

/** Searching and rearranging arrays. */
final class ArraySerdes {
  private ArraySerdes() {}

  @Serde(of = Flatten.class, kernel = Kernels.FLATTEN)
  @AcceptsTypes(args = {@Arg(value = ARRAY, elements = ARRAY)})
  @CodegenDispatchFallback
  abstract static class FlattenSerde extends ExpressionSerde<Flatten> {}

  @Serde(of = Sequence.class, kernel = Kernels.SEQUENCE)
  @AcceptsTypes(value = INTEGRAL, arity = 2)
  @AcceptsTypes(value = INTEGRAL, arity = 3)
  @Ignores(field = "timeZoneId", reason = "only a sequence of dates or timestamps reads it")
  @CodegenDispatchFallback
  abstract static class SequenceSerde extends ExpressionSerde<Sequence> {}

  @Serde(of = ArrayRepeat.class, kernel = Kernels.ARRAY_REPEAT)
  @AcceptsTypes(args = {@Arg(CARRIED), @Arg(INT)})
  @CodegenDispatchFallback
  abstract static class ArrayRepeatSerde extends ExpressionSerde<ArrayRepeat> {
    @Unsupported(
        reason = "only Spark's generated code evaluates the element where the count is null")
    static boolean computesElement(ArrayRepeat node) {
      return node.right().nullable()
          && !(node.left() instanceof Attribute || node.left() instanceof Literal);
    }
  }

  @Serde(of = Slice.class, kernel = Kernels.SLICE)
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(INT), @Arg(INT)})
  @CodegenDispatchFallback
  abstract static class SliceSerde extends ExpressionSerde<Slice> {}

  @Serde(of = ArrayJoin.class, kernel = Kernels.ARRAY_JOIN)
  @AcceptsTypes(args = {@Arg(value = ARRAY, nested = STRING), @Arg(STRING)})
  @AcceptsTypes(args = {@Arg(value = ARRAY, nested = STRING), @Arg(STRING), @Arg(STRING)})
  @CodegenDispatchFallback
  abstract static class ArrayJoinSerde extends ExpressionSerde<ArrayJoin> {
    @Unsupported(
        reason = "only the replacement is nullable, for which some versions of Spark give null")
    static boolean onlyTheReplacementIsNullable(ArrayJoin join) {
      return join.nullable() && !join.array().nullable() && !join.delimiter().nullable();
    }

    @Override
    public boolean readsNullability(ArrayJoin join) {
      return true;
    }
  }

  @Serde(of = ArrayContains.class, kernel = Kernels.ARRAY_CONTAINS)
  @AcceptsTypes(args = {@Arg(value = ARRAY, nested = ORDERED), @Arg(elementOf = 0)})
  @CodegenDispatchFallback
  abstract static class ArrayContainsSerde extends ExpressionSerde<ArrayContains> {}

  @Serde(of = ArrayPosition.class, kernel = Kernels.ARRAY_POSITION)
  @AcceptsTypes(args = {@Arg(value = ARRAY, nested = ORDERED), @Arg(elementOf = 0)})
  @CodegenDispatchFallback
  abstract static class ArrayPositionSerde extends ExpressionSerde<ArrayPosition> {}

  @Serde(of = ArrayRemove.class, kernel = Kernels.ARRAY_REMOVE)
  @AcceptsTypes(args = {@Arg(value = ARRAY, nested = ORDERED), @Arg(elementOf = 0)})
  @CodegenDispatchFallback
  abstract static class ArrayRemoveSerde extends ExpressionSerde<ArrayRemove> {}

  @Serde(of = ArrayMin.class, kernel = Kernels.ARRAY_MIN)
  @AcceptsTypes(value = ARRAY, nested = ORDERED)
  @CodegenDispatchFallback
  abstract static class ArrayMinSerde extends ExpressionSerde<ArrayMin> {}

  @Serde(of = ArrayMax.class, kernel = Kernels.ARRAY_MAX)
  @AcceptsTypes(value = ARRAY, nested = ORDERED)
  @CodegenDispatchFallback
  abstract static class ArrayMaxSerde extends ExpressionSerde<ArrayMax> {}

  @Serde(of = SortArray.class, kernel = Kernels.SORT_ARRAY)
  @AcceptsTypes(
      args = {
        @Arg(
            value = ARRAY,
            nested = {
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
              DAY_TIME_INTERVAL
            }),
        @Arg(BOOLEAN)
      })
  @CodegenDispatchFallback
  abstract static class SortArraySerde extends ExpressionSerde<SortArray> {}

  @Serde(of = ArrayDistinct.class, kernel = Kernels.ARRAY_DISTINCT)
  @AcceptsTypes(
      value = ARRAY,
      nested = {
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
        DAY_TIME_INTERVAL
      })
  @CodegenDispatchFallback
  abstract static class ArrayDistinctSerde extends ExpressionSerde<ArrayDistinct> {}

  @AcceptsTypes(
      value = ARRAY,
      nested = {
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
        DAY_TIME_INTERVAL
      },
      arity = 2)
  @CodegenDispatchFallback
  abstract static class TwoSets<T extends Expression> extends ExpressionSerde<T> {}

  @Serde(of = ArrayUnion.class, kernel = Kernels.ARRAY_UNION)
  abstract static class ArrayUnionSerde extends TwoSets<ArrayUnion> {}

  @Serde(of = ArrayIntersect.class, kernel = Kernels.ARRAY_INTERSECT)
  abstract static class ArrayIntersectSerde extends TwoSets<ArrayIntersect> {}

  @Serde(of = ArrayExcept.class, kernel = Kernels.ARRAY_EXCEPT)
  abstract static class ArrayExceptSerde extends TwoSets<ArrayExcept> {}

  @Serde(of = ArraysOverlap.class, kernel = Kernels.ARRAYS_OVERLAP)
  abstract static class ArraysOverlapSerde extends TwoSets<ArraysOverlap> {}
}
