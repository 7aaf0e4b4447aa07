package dev.halley.exec.scan;

import dev.halley.annotations.SqlType;
import dev.halley.exec.Scala;
import dev.halley.proto.ScanPredicate;
import dev.halley.proto.ScanPredicate.Interval;
import dev.halley.proto.Value;
import dev.halley.types.Types;
import dev.halley.types.WireValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Turns a scan's data filters into a test of Parquet's statistics. The test may pass more rows than
 * the filters do, so a condition that it cannot express becomes one that every row meets.
 */
final class ScanPredicates {
  private static final ScanPredicate UNKNOWN = ScanPredicate.getDefaultInstance();

  /** Keeps the message inside protobuf's limit on nesting. */
  private static final int MAX_DEPTH = 40;

  /** A longer list is tested by its least and greatest value. */
  private static final int MAX_LISTED = 64;

  private final Map<ExprId, Integer> positions = new HashMap<>();

  private final SQLConf conf;

  private ScanPredicates(List<Attribute> columns, SQLConf conf) {
    this.conf = conf;
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).dataType();

      if (Types.members(type).isEmpty() && isTrusted(Types.token(type))) {
        positions.put(columns.get(i).exprId(), i);
      }
    }
  }

  private boolean isTrusted(SqlType type) {
    return switch (type) {
      // Statistics order strings by their bytes.
      case COLLATED_STRING -> false;
      case DATE -> conf.parquetFilterPushDownDate();
      case TIMESTAMP, TIMESTAMP_NTZ -> conf.parquetFilterPushDownTimestamp();
      case DECIMAL -> conf.parquetFilterPushDownDecimal();
      default -> true;
    };
  }

  /** The scan's subqueries must have finished. */
  static ScanPredicate of(List<Attribute> columns, List<Expression> filters, SQLConf conf) {
    ScanPredicates predicates = new ScanPredicates(columns, conf);
    return all(filters.stream().map(filter -> predicates.test(filter, 0)).toList());
  }

  private ScanPredicate test(Expression filter, int depth) {
    if (depth > MAX_DEPTH) {
      return UNKNOWN;
    } else if (filter instanceof And and) {
      return all(List.of(test(and.left(), depth + 1), test(and.right(), depth + 1)));
    } else if (filter instanceof Or or) {
      return any(List.of(test(or.left(), depth + 1), test(or.right(), depth + 1)));
    } else if (filter instanceof IsNull test) {
      return on(test.child(), column -> ScanPredicate.newBuilder().setIsNull(column).build());
    } else if (filter instanceof IsNotNull test) {
      return on(test.child(), column -> ScanPredicate.newBuilder().setIsNotNull(column).build());
    } else if (filter instanceof BinaryComparison comparison) {
      return comparison(comparison);
    } else if (filter instanceof InSet in) {
      return among(in.child(), new ArrayList<>(CollectionConverters.asJava(in.hset())));
    } else if (filter instanceof In in && in.list().forall(item -> item instanceof Literal)) {
      return among(
          in.value(),
          Scala.list(in.list()).stream().map(item -> ((Literal) item).value()).toList());
    } else if (filter instanceof StartsWith starts && conf.parquetFilterPushDownStringPredicate()) {
      return against(
          starts.left(),
          starts.right(),
          (range, prefix) -> prefixed(range, prefix, starts.left().dataType()));
    }
    return UNKNOWN;
  }

  private ScanPredicate comparison(BinaryComparison test) {
    boolean equal = test instanceof EqualTo || test instanceof EqualNullSafe;
    boolean less = test instanceof LessThan || test instanceof LessThanOrEqual;
    boolean greater = test instanceof GreaterThan || test instanceof GreaterThanOrEqual;
    boolean strict = test instanceof LessThan || test instanceof GreaterThan;
    boolean columnFirst = test.left() instanceof Attribute;
    return against(
        columnFirst ? test.left() : test.right(),
        columnFirst ? test.right() : test.left(),
        (range, value) -> {
          if (equal || (columnFirst ? greater : less)) {
            range.setLow(value).setLowExcluded(strict);
          }
          if (equal || (columnFirst ? less : greater)) {
            range.setHigh(value).setHighExcluded(strict);
          }
          return range;
        });
  }

  /** The strings from the prefix up to the prefix with its last byte raised by one. */
  private static Interval.Builder prefixed(Interval.Builder range, Value prefix, DataType type) {
    byte[] end = prefix.getBytes().toByteArray();
    if (end.length > 0 && end[end.length - 1] != -1) {
      end[end.length - 1]++;
      range.setHigh(WireValues.value(UTF8String.fromBytes(end), type)).setHighExcluded(true);
    }
    return range.setLow(prefix);
  }

  private ScanPredicate among(Expression column, List<Object> listed) {
    if (conf.parquetFilterPushDownInFilterThreshold() == 0) {
      return UNKNOWN;
    }
    DataType type = column.dataType();
    List<Object> values = listed.stream().filter(Objects::nonNull).toList();
    return on(
        column,
        position -> {
          BiFunction<Object, Object, ScanPredicate> between =
              (low, high) ->
                  interval(
                      Interval.newBuilder()
                          .setColumn(position)
                          .setLow(WireValues.value(low, type))
                          .setHigh(WireValues.value(high, type)));
          if (values.size() <= MAX_LISTED) {
            return any(values.stream().map(value -> between.apply(value, value)).toList());
          }
          Object[] sorted = values.toArray();
          Arrays.sort(sorted, TypeUtils.getInterpretedOrdering(type));
          return between.apply(sorted[0], sorted[sorted.length - 1]);
        });
  }

  private ScanPredicate against(
      Expression column,
      Expression other,
      BiFunction<Interval.Builder, Value, Interval.Builder> bound) {
    Expression constant = other instanceof ScalarSubquery subquery ? subquery.toLiteral() : other;
    if (!(constant instanceof Literal literal) || literal.value() == null) {
      return UNKNOWN;
    }
    return on(
        column,
        position -> {
          Value value = WireValues.value(literal.value(), column.dataType());
          return interval(bound.apply(Interval.newBuilder().setColumn(position), value));
        });
  }

  private ScanPredicate on(Expression column, Function<Integer, ScanPredicate> test) {
    return column instanceof Attribute attribute
        ? Optional.ofNullable(positions.get(attribute.exprId())).map(test).orElse(UNKNOWN)
        : UNKNOWN;
  }

  private static ScanPredicate interval(Interval.Builder interval) {
    return ScanPredicate.newBuilder().setInterval(interval).build();
  }

  private static ScanPredicate all(List<ScanPredicate> parts) {
    return ScanPredicate.newBuilder()
        .setAll(ScanPredicate.Several.newBuilder().addAllParts(parts))
        .build();
  }

  private static ScanPredicate any(List<ScanPredicate> parts) {
    return ScanPredicate.newBuilder()
        .setAny(ScanPredicate.Several.newBuilder().addAllParts(parts))
        .build();
  }
}
