package dev.halley.engine;

import dev.halley.proto.Variation;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.catalyst.expressions.Asinh;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Mask;
import org.apache.spark.sql.catalyst.expressions.MillisToTimestamp;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Overlay;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Corr;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.sketch.BloomFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how the running Spark's functions behave by trying them, since patch releases change
 * them too.
 */
final class Variations {
  private static final Expression NUMBER = new BoundReference(0, DataTypes.DoubleType, false);

  private Variations() {}

  /** A bit for each variation that holds. */
  static long holding() {
    return EnumSet.complementOf(EnumSet.of(Variation.UNRECOGNIZED)).stream()
        .filter(Variations::holds)
        .mapToLong(each -> 1L << each.getNumber())
        .sum();
  }

  private static boolean holds(Variation variation) {
    UTF8String a = UTF8String.fromString("a");
    return switch (variation) {
      case FDLIBM_AREA_FUNCTIONS ->
          (Double) new Asinh(new Literal(1e-20, DataTypes.DoubleType)).eval(null) > 0;
      case CLAMPED_OVERLAY -> Overlay.calculate(a.repeat(3), a, 1, Integer.MAX_VALUE).equals(a);
      case TRANSLATE_TO_NUL -> a.translate(Map.of("a", "\0")).numBytes() == 1;
      case MASK_BY_CODE_POINT ->
          Mask.transformInput(UTF8String.fromString("\uD83D\uDE00"), a, a, a, a).equals(a);
      case LEAST_SUBSTRING_INDEX -> failureOf(() -> a.subStringIndex(a, Integer.MIN_VALUE)) == null;
      case SET_OF_FLOAT_BITS ->
          new CollectSet(new Literal(0.0, DataTypes.DoubleType)).convertToBufferElement(0.0)
              instanceof Long;
      case NAMED_TIMESTAMP_OVERFLOW ->
          failureOf(
                  () ->
                      new MillisToTimestamp(new Literal(Long.MAX_VALUE, DataTypes.LongType))
                          .eval(null))
              instanceof SparkThrowable;
      case FIRST_BLOOM_FILTER ->
          BloomFilter.create(1).getClass().getSimpleName().equals("BloomFilterImpl");
      case PADDED_REST ->
          UTF8String.fromBytes(new byte[] {(byte) 0xC3, 0}, 0, 1)
                  .substring(0, Integer.MAX_VALUE)
                  .numBytes()
              > 1;
      case NULL_CORRELATION ->
          new Corr(NUMBER, NUMBER, true).evaluateExpression().exists(Or.class::isInstance);
      case STEPPED_PERCENTILE -> percentile(0.3, 1, 2) == 1 + 0.3;
      case UNRECOGNIZED -> false;
    };
  }

  private static double percentile(double share, double... values) {
    Percentile function = new Percentile(NUMBER, new Literal(share, DataTypes.DoubleType));
    var buffer = function.createAggregationBuffer();
    for (double value : values) {
      function.update(buffer, new GenericInternalRow(new Object[] {value}));
    }
    return (Double) function.eval(buffer);
  }

  private static @Nullable RuntimeException failureOf(Supplier<?> call) {
    try {
      var unused = call.get();
      return null;
    } catch (RuntimeException e) {
      return e;
    }
  }
}
