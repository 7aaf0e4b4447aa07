package dev.halley.serde;

import dev.halley.proto.ParquetScan;
import dev.halley.proto.PlanNode;
import dev.halley.proto.ScanColumn;
import dev.halley.proto.ScanField;
import dev.halley.proto.Value;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Builds scans, for {@code convert}. */
public final class ScanOperators {
  private ScanOperators() {}

  /** Reads {@code columns} from the Parquet files that the operator's input names. */
  public static Operator parquet(StructType columns) {
    ParquetScan.Builder scan = ParquetScan.newBuilder();
    for (StructField field : columns.fields()) {
      ScanColumn.Builder column =
          scan.addColumnsBuilder()
              .setType(WireValues.type(field.dataType()))
              .setField(named(field));
      if (field.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME())) {
        column.setRowIndex(field.dataType().equals(DataTypes.LongType));
      } else {
        whenMissing(field).ifPresent(column::setWhenMissing);
      }
    }
    return new Encoder().operator(PlanNode.newBuilder().setParquetScan(scan));
  }

  private static ScanField.Builder named(StructField field) {
    ScanField.Builder wire =
        members(field.dataType()).setName(field.name()).setRequired(!field.nullable());
    return ParquetUtils.hasFieldId(field) ? wire.setId(ParquetUtils.getFieldId(field)) : wire;
  }

  private static ScanField.Builder members(DataType type) {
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

  /** Spark's vectorised reader fails on some defaults of the other types, so it gets to decide. */
  private static Optional<Value> whenMissing(StructField field) {
    Object value = ResolveDefaultColumns.getExistenceDefaultValue(field);
    DataType type = field.dataType();
    Value wire = WireValues.value(value, type);
    boolean simple = !wire.hasMembers() && (!wire.hasBytes() || type.equals(DataTypes.StringType));
    return simple ? Optional.of(wire) : Optional.empty();
  }
}
