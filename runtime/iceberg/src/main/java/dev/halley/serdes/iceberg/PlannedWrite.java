package dev.halley.serdes.iceberg;

import dev.halley.exec.write.FileLayout;
import dev.halley.exec.write.WriterLimits;
import dev.halley.types.Types;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.encryption.PlaintextEncryptionManager;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.codec.ZstandardCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.V2ExistingTableWriteExec;
import org.apache.spark.sql.types.StructType;

/**
 * What a write that Iceberg has planned asks of its files.
 *
 * @param properties the table's, under those of the write
 */
record PlannedWrite(
    Table table,
    FileFormat format,
    Schema schema,
    StructType columns,
    Map<String, String> properties) {
  private static final String PREFIX = "write.parquet.";

  /** The options that are followed here, or that mean nothing to these files. */
  private static final Set<String> KNOWN =
      Set.of(
          TableProperties.PARQUET_COMPRESSION,
          TableProperties.PARQUET_DICT_SIZE_BYTES,
          TableProperties.PARQUET_PAGE_ROW_LIMIT,
          TableProperties.PARQUET_PAGE_SIZE_BYTES,
          TableProperties.PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT,
          TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT,
          TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES,
          PREFIX + "shred-variants",
          PREFIX + "variant-inference-buffer-size");

  static PlannedWrite of(SparkPlan command) {
    Object write = ((V2ExistingTableWriteExec) command).write();
    return of(Hidden.field(write, "table"), write);
  }

  /** From a {@code SparkWrite}, or from its factory, whose fields have the same names. */
  static PlannedWrite of(Table table, Object write) {
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.putAll(Hidden.field(write, "writeProperties"));
    return new PlannedWrite(
        table,
        Hidden.field(write, "format"),
        Hidden.field(write, "writeSchema"),
        Hidden.field(write, "dsSchema"),
        properties);
  }

  boolean isParquet() {
    return format == FileFormat.PARQUET;
  }

  boolean isEncrypted() {
    return !(table.encryption() instanceof PlaintextEncryptionManager);
  }

  boolean writesLineage() {
    return schema.columns().stream()
        .anyMatch(column -> MetadataColumns.isMetadataColumn(column.fieldId()));
  }

  boolean hasOtherTypes() {
    return WriterLimits.lacksTypes(columns)
        || TypeUtil.indexById(schema.asStruct()).values().stream()
            .anyMatch(
                field -> !Planned.isRead(field.type()) || field.type().typeId() == TypeID.FIXED);
  }

  String codec() {
    return properties
        .getOrDefault(
            TableProperties.PARQUET_COMPRESSION, TableProperties.PARQUET_COMPRESSION_DEFAULT)
        .toUpperCase(Locale.ROOT);
  }

  boolean hasOtherOptions() {
    return WriterLimits.lacksOptions(properties.entrySet())
        || properties.keySet().stream().anyMatch(key -> key.startsWith(PREFIX) && !isKnown(key));
  }

  private boolean isKnown(String key) {
    return KNOWN.contains(key)
        || (key.equals(TableProperties.PARQUET_COMPRESSION_LEVEL) && !codec().equals("GZIP"));
  }

  FileLayout layout() {
    // Iceberg has a copy of Parquet's classes under other names. Its column names are plain words.
    String stored = ParquetSchemaUtil.convert(schema, "table").toString();
    return new FileLayout(
        Types.members(columns),
        MessageTypeParser.parseMessageType(stored),
        Map.of("iceberg.schema", SchemaParser.toJson(schema)),
        Map.of(),
        CompressionCodecName.valueOf(codec()),
        number(
            TableProperties.PARQUET_COMPRESSION_LEVEL,
            number(ZstandardCodec.PARQUET_COMPRESS_ZSTD_LEVEL, FileLayout.ZSTD_LEVEL)),
        new FileLayout.Sizes(
            PropertyUtil.propertyAsLong(
                properties,
                TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES,
                TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES_DEFAULT),
            number(
                TableProperties.PARQUET_PAGE_SIZE_BYTES,
                TableProperties.PARQUET_PAGE_SIZE_BYTES_DEFAULT),
            number(
                TableProperties.PARQUET_PAGE_ROW_LIMIT,
                TableProperties.PARQUET_PAGE_ROW_LIMIT_DEFAULT),
            PropertyUtil.propertyAsBoolean(properties, ParquetOutputFormat.ENABLE_DICTIONARY, true)
                ? number(
                    TableProperties.PARQUET_DICT_SIZE_BYTES,
                    TableProperties.PARQUET_DICT_SIZE_BYTES_DEFAULT)
                : 0));
  }

  private int number(String key, int otherwise) {
    return PropertyUtil.propertyAsInt(properties, key, otherwise);
  }
}
