package dev.halley.serdes.iceberg;

import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/** Iceberg's columns as the engine finds them in a file: by their ids alone. */
final class Stored {
  private Stored() {}

  /** A file that lacks a field with a default goes to Iceberg's reader. */
  static StructField field(NestedField field) {
    return field(field, field.isOptional() && field.initialDefaultLiteral() == null);
  }

  static StructField field(NestedField field, boolean mayBeMissing) {
    return new StructField(
        "field " + field.fieldId(),
        type(field.type()),
        mayBeMissing,
        new MetadataBuilder()
            .putLong(ParquetUtils.FIELD_ID_METADATA_KEY(), field.fieldId())
            .build());
  }

  private static DataType type(Type type) {
    return switch (type.typeId()) {
      case STRUCT ->
          DataTypes.createStructType(
              type.asStructType().fields().stream().map(Stored::field).toList());
      case LIST -> DataTypes.createArrayType(type(type.asListType().elementType()));
      case MAP ->
          DataTypes.createMapType(
              type(type.asMapType().keyType()), type(type.asMapType().valueType()));
      default -> SparkSchemaUtil.convert(type);
    };
  }
}
