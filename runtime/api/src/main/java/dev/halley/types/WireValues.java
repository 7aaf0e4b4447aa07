package dev.halley.types;

import com.google.protobuf.ByteString;
import dev.halley.proto.SqlType;
import dev.halley.proto.Value;
import dev.halley.proto.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Encodes carried types, and Catalyst's values of them. For the framework, not for serdes. */
public final class WireValues {
  private WireValues() {}

  public static SqlType type(DataType type) {
    SqlType.Builder wire =
        SqlType.newBuilder().setKind(SqlType.Kind.valueOf(Types.token(type).name()));
    if (type instanceof DecimalType decimal) {
      wire.setPrecision(decimal.precision()).setScale(decimal.scale());
    }
    Types.members(type).forEach(member -> wire.addMembers(type(member)));
    return wire.build();
  }

  public static Value value(@Nullable Object value, DataType type) {
    if (value == null) {
      return Value.getDefaultInstance();
    }
    Value.Builder wire = Value.newBuilder();
    List<DataType> types = Types.members(type);
    return (switch (Types.token(type)) {
          case BOOLEAN -> wire.setBoolean((Boolean) value);
          case FLOAT -> wire.setFloatBits(Float.floatToRawIntBits((Float) value));
          case DOUBLE -> wire.setDoubleBits(Double.doubleToRawLongBits((Double) value));
          case DECIMAL -> decimal((Decimal) value, (DecimalType) type);
          case STRING, COLLATED_STRING -> bytes(((UTF8String) value).getBytes());
          case BINARY -> bytes((byte[]) value);
          case VARIANT -> bytes(bytesOf((VariantVal) value));
          case USER_DEFINED -> value(value, types.get(0)).toBuilder();
          case CALENDAR_INTERVAL -> interval((CalendarInterval) value);
          case ARRAY -> array((ArrayData) value, types.get(0));
          case MAP -> map((MapData) value, types.get(0), types.get(1));
          case STRUCT -> wire.setMembers(row((InternalRow) value, types));
          default -> wire.setInteger(((Number) value).longValue());
        })
        .build();
  }

  public static Values row(InternalRow row, List<DataType> types) {
    Values.Builder values = Values.newBuilder();
    for (int i = 0; i < types.size(); i++) {
      values.addValues(value(row.isNullAt(i) ? null : row.get(i, types.get(i)), types.get(i)));
    }
    return values.build();
  }

  /** What the engine holds for a variant, which is what an {@code UnsafeRow} does. */
  public static byte[] bytesOf(VariantVal variant) {
    byte[] value = variant.getValue();
    byte[] metadata = variant.getMetadata();
    return ByteBuffer.allocate(Integer.BYTES + value.length + metadata.length)
        .order(ByteOrder.nativeOrder())
        .putInt(value.length)
        .put(value)
        .put(metadata)
        .array();
  }

  private static Value.Builder decimal(Decimal value, DecimalType type) {
    var unscaled = value.toJavaBigDecimal().setScale(type.scale()).unscaledValue();
    return type.precision() <= Decimal.MAX_LONG_DIGITS()
        ? Value.newBuilder().setInteger(unscaled.longValueExact())
        : bytes(unscaled.toByteArray());
  }

  private static Value.Builder bytes(byte[] bytes) {
    return Value.newBuilder().setBytes(ByteString.copyFrom(bytes));
  }

  private static Value.Builder interval(CalendarInterval value) {
    return members(
        Stream.of((long) value.months, (long) value.days, value.microseconds)
            .map(part -> Value.newBuilder().setInteger(part).build()));
  }

  private static Value.Builder array(ArrayData array, DataType type) {
    return members(IntStream.range(0, array.numElements()).mapToObj(i -> element(array, i, type)));
  }

  private static Value.Builder map(MapData map, DataType keyType, DataType valueType) {
    ArrayData keys = map.keyArray();
    ArrayData values = map.valueArray();
    return members(
        IntStream.range(0, map.numElements())
            .mapToObj(i -> Stream.of(element(keys, i, keyType), element(values, i, valueType)))
            .map(entry -> members(entry).build()));
  }

  private static Value element(ArrayData array, int index, DataType type) {
    return value(array.isNullAt(index) ? null : array.get(index, type), type);
  }

  private static Value.Builder members(Stream<Value> members) {
    return Value.newBuilder().setMembers(Values.newBuilder().addAllValues(members.toList()));
  }
}
