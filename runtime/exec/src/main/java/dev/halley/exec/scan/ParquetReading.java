package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import dev.halley.proto.ScanOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * The settings by which Spark would read a scan's Parquet files, and its test of their statistics.
 */
public final class ParquetReading implements Serializable {
  private static final long serialVersionUID = 1;

  static final ParquetReading NONE = new ParquetReading(ScanOptions.newBuilder());

  private final byte[] wire;

  /**
   * Reads the settings, on the driver.
   *
   * @param options those of the data source
   * @param filters what the rows must meet later. Their subqueries must have finished
   */
  public ParquetReading(
      SparkSession session,
      Map<String, String> options,
      Configuration hadoop,
      Seq<Attribute> output,
      Seq<Expression> filters) {
    SQLConf sql = session.sessionState().conf();
    ParquetOptions parquet = new ParquetOptions(options, sql);
    ScanOptions.Builder wire =
        ScanOptions.newBuilder()
            .setCaseSensitive(sql.caseSensitiveAnalysis())
            .setMatchFieldIds(sql.parquetFieldIdReadEnabled())
            .setVectorized(
                new ParquetFileFormat().supportBatch(session, DataTypeUtils.fromAttributes(output)))
            .setAssumeGregorian(parquet.datetimeRebaseModeInRead().equals("CORRECTED"))
            .setAssumeGregorianInt96(parquet.int96RebaseModeInRead().equals("CORRECTED"))
            .setConvertInt96Zone(sql.isParquetINT96TimestampConversion())
            .setIgnoreCorruptFiles(parquet.ignoreCorruptFiles());
    // Users turn these off for files whose statistics are wrong.
    if (sql.parquetFilterPushDown()
        && hadoop.getBoolean(ParquetInputFormat.STATS_FILTERING_ENABLED, true)
        && hadoop.getBoolean(ParquetInputFormat.COLUMN_INDEX_FILTERING_ENABLED, true)) {
      wire.setPredicate(ScanPredicates.of(Scala.list(output), Scala.list(filters), sql));
    }
    this.wire = wire.build().toByteArray();
  }

  private ParquetReading(ScanOptions.Builder options) {
    wire = options.build().toByteArray();
  }

  /**
   * For a format with a reader of its own, which finds columns by field id and knows one calendar.
   *
   * @param filters what the rows must meet later
   */
  public static ParquetReading byFieldId(List<Attribute> output, List<Expression> filters) {
    return new ParquetReading(
        ScanOptions.newBuilder()
            .setCaseSensitive(true)
            .setMatchFieldIds(true)
            .setVectorized(true)
            .setAssumeGregorian(true)
            .setPredicate(ScanPredicates.of(output, filters, SQLConf.get())));
  }

  ScanOptions options() throws IOException {
    return ScanOptions.parseFrom(wire);
  }
}
