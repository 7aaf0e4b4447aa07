package dev.halley.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Copies Spark's internal values into ones whose {@code equals} is exact: -0.0 is not 0.0, and a
 * string is its bytes. Rows, structs, arrays and maps become lists.
 */
final class Values {
  private Values() {}

  /** A string or a binary value. */
  private record Bytes(String hex) implements Serializable {
    Bytes(byte[] bytes) {
      this(HexFormat.of().formatHex(bytes));
    }

    @Override
    public String toString() {
      byte[] bytes = HexFormat.of().parseHex(hex);
      String text = new String(bytes, UTF_8);
      boolean printable =
          Arrays.equals(text.getBytes(UTF_8), bytes)
              && text.chars().noneMatch(Character::isISOControl);
      return printable ? "'" + text + "'" : "X'" + hex + "'";
    }
  }

  static List<?> row(InternalRow row, StructType schema) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      values.add(get(row, i, schema.fields()[i].dataType()));
    }
    return values;
  }

  private static List<?> array(ArrayData array, DataType element) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < array.numElements(); i++) {
      values.add(get(array, i, element));
    }
    return values;
  }

  private static @Nullable Object get(SpecializedGetters from, int index, DataType type) {
    if (from.isNullAt(index)) {
      return null;
    } else if (type instanceof UserDefinedType<?> userDefined) {
      return get(from, index, userDefined.sqlType());
    }
    Object value = from.get(index, type);
    if (type instanceof StructType struct) {
      return row((InternalRow) value, struct);
    } else if (type instanceof ArrayType array) {
      return array((ArrayData) value, array.elementType());
    } else if (type instanceof MapType map) {
      MapData entries = (MapData) value;
      return List.of(
          array(entries.keyArray(), map.keyType()), array(entries.valueArray(), map.valueType()));
    } else if (value instanceof UTF8String string) {
      return new Bytes(string.getBytes());
    } else if (value instanceof byte[] bytes) {
      return new Bytes(bytes);
    } else if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal();
    } else if (value instanceof VariantVal variant) {
      return List.of(new Bytes(variant.getMetadata()), new Bytes(variant.getValue()));
    } else if (type.typeName().startsWith("geo")) {
      return new Bytes(spatialBytes(value));
    }
    return value;
  }

  /** Each version of Spark has other classes for these values. */
  private static byte[] spatialBytes(Object value) {
    try {
      return (byte[]) value.getClass().getMethod("getBytes").invoke(value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read a " + value.getClass(), e);
    }
  }

  /** Whether two values are equal, but for a relative error in their floating-point parts. */
  static boolean close(@Nullable Object a, @Nullable Object b, double tolerance) {
    if (a == null || b == null) {
      return a == null && b == null;
    } else if (a instanceof List<?> left && b instanceof List<?> right) {
      return left.size() == right.size()
          && IntStream.range(0, left.size())
              .allMatch(i -> close(left.get(i), right.get(i), tolerance));
    } else if ((a instanceof Double || a instanceof Float) && a.getClass() == b.getClass()) {
      double x = ((Number) a).doubleValue();
      double y = ((Number) b).doubleValue();
      return a.equals(b) || (Double.isFinite(x) && Math.abs(x - y) < tolerance * Math.abs(x));
    }
    return a.equals(b);
  }

  static String show(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Values::show).collect(joining(", ", "[", "]"));
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? "NULL" : value.toString();
  }
}
