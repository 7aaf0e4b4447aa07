package dev.halley.serde;

import dev.halley.proto.ParquetScan;
import dev.halley.proto.ScanColumn;
import dev.halley.proto.ScanField;
import dev.halley.proto.Value;
import dev.halley.types.Types;
import dev.halley.types.WireValues;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** The columns that a scan reads, with what finds each in a file. */
public final class ScanColumns {
  private final ParquetScan wire;

  private ScanColumns(ParquetScan wire) {
    this.wire = wire;
  }

  /**
   * For extractors. A column of a type that the engine does not carry is left out, since the
   * serde's declared types refuse it.
   *
   * @return empty when a field's id or default value is malformed
   */
  public static Optional<ScanColumns> of(StructType columns) {
    ParquetScan.Builder scan = ParquetScan.newBuilder();
    try {
      Arrays.stream(columns.fields())
          .filter(field -> Types.isCarried(field.dataType()))
          .forEach(field -> scan.addColumns(column(field)));
    } catch (Exception e) {
      return Optional.empty();
    }
    return Optional.of(new ScanColumns(scan.build()));
  }

  /** For the framework. */
  public ParquetScan wire() {
    return wire;
  }

  private static ScanColumn.Builder column(StructField field) {
    ScanColumn.Builder column =
        ScanColumn.newBuilder()
            .setType(WireValues.type(stored(field.dataType())))
            .setField(named(field));
    if (field.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME())) {
      return column.setRowIndex(field.dataType().equals(DataTypes.LongType));
    }
    whenMissing(field).ifPresent(column::setWhenMissing);
    return column;
  }

  /** A file knows no user-defined types. It has the types that store them. */
  private static DataType stored(DataType type) {
    if (type instanceof UserDefinedType<?> userDefined) {
      return stored(userDefined.sqlType());
    } else if (type instanceof ArrayType array) {
      return new ArrayType(stored(array.elementType()), array.containsNull());
    } else if (type instanceof MapType map) {
      return new MapType(stored(map.keyType()), stored(map.valueType()), map.valueContainsNull());
    } else if (type instanceof StructType struct) {
      return new StructType(
          Arrays.stream(struct.fields())
              .map(
                  each ->
                      each.copy(
                          each.name(), stored(each.dataType()), each.nullable(), each.metadata()))
              .toArray(StructField[]::new));
    }
    return type;
  }

  private static ScanField.Builder named(StructField field) {
    ScanField.Builder wire =
        members(stored(field.dataType())).setName(field.name()).setRequired(!field.nullable());
    return ParquetUtils.hasFieldId(field) ? wire.setId(ParquetUtils.getFieldId(field)) : wire;
  }

  static ScanField.Builder members(DataType type) {
    ScanField.Builder wire = ScanField.newBuilder();
    if (type instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        wire.addMembers(named(field));
      }
    } else {
      Types.members(type).forEach(member -> wire.addMembers(members(member)));
    }
    return wire;
  }

  /**
   * The default of a missing column. It is empty for the types on whose defaults Spark's vectorised
   * reader may fail, so that such a file is handed to Spark.
   */
  private static Optional<Value> whenMissing(StructField field) {
    Object value = ResolveDefaultColumns.getExistenceDefaultValues(new StructType().add(field))[0];
    DataType type = field.dataType();
    Value wire = WireValues.value(value, type);
    boolean simple = !wire.hasMembers() && (!wire.hasBytes() || type.equals(DataTypes.StringType));
    return simple ? Optional.of(wire) : Optional.empty();
  }
}
