package dev.halley.exec.write;

import dev.halley.exec.Scala;
import dev.halley.types.Types;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.codec.CodecConfig;
import org.apache.parquet.hadoop.codec.ZstandardCodec;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;

/**
 * Stands in for the factory that Spark's Parquet format has prepared, with its schema and settings.
 * Each task has a copy of its own.
 */
public final class ParquetWriters extends OutputWriterFactory {
  private static final long serialVersionUID = 1;

  private final OutputWriterFactory spark;
  private final @Nullable Listener listener;
  private final @Nullable StructType lent;
  private transient @Nullable ParquetFiles files;

  /** Hears of each file in its task, just before Spark's trackers of statistics do. */
  public interface Listener extends Serializable {
    void finished(WrittenFile file);
  }

  public ParquetWriters(OutputWriterFactory spark, @Nullable Listener listener) {
    this(spark, listener, null);
  }

  /**
   * With the {@code lent} columns, a row from Spark only stands for the latest {@link LentRows
   * lent} one.
   */
  ParquetWriters(
      OutputWriterFactory spark, @Nullable Listener listener, @Nullable StructType lent) {
    this.spark = spark;
    this.listener = listener;
    this.lent = lent;
  }

  @Override
  public String getFileExtension(TaskAttemptContext task) {
    return spark.getFileExtension(task);
  }

  @Override
  public OutputWriter newInstance(String path, StructType columns, TaskAttemptContext task) {
    try {
      if (files == null) {
        files = new ParquetFiles(layout(lent == null ? columns : lent, task), TaskContext.get());
      }
      HadoopOutputFile file = HadoopOutputFile.fromPath(new Path(path), task.getConfiguration());
      return new Writer(
          path,
          files.create(file.create(files.layout.sizes().rowGroupBytes())),
          lent == null ? null : files.lender);
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
  }

  private static FileLayout layout(StructType columns, TaskAttemptContext task) {
    Configuration hadoop = task.getConfiguration();
    WriteSupport.WriteContext spark =
        new ParquetOutputFormat<InternalRow>().getWriteSupport(hadoop).init(hadoop);
    return new FileLayout(
        Types.members(columns),
        spark.getSchema(),
        spark.getExtraMetaData(),
        rebases(hadoop.get(SQLConf.PARQUET_OUTPUT_TIMESTAMP_TYPE().key()).equals("INT96")),
        CodecConfig.from(task).getCodec(),
        hadoop.getInt(ZstandardCodec.PARQUET_COMPRESS_ZSTD_LEVEL, FileLayout.ZSTD_LEVEL),
        new FileLayout.Sizes(
            ParquetOutputFormat.getLongBlockSize(hadoop),
            ParquetOutputFormat.getPageSize(hadoop),
            hadoop.getInt(
                ParquetOutputFormat.PAGE_ROW_COUNT_LIMIT,
                ParquetProperties.DEFAULT_PAGE_ROW_COUNT_LIMIT),
            ParquetOutputFormat.getEnableDictionary(hadoop)
                ? ParquetOutputFormat.getDictionaryPageSize(hadoop)
                : 0));
  }

  /** Spark's own functions move a value to the old calendar, or refuse it. */
  private static Map<DataType, LongUnaryOperator> rebases(boolean isInt96) {
    Map<DataType, LongUnaryOperator> rebases = new HashMap<>();
    Enumeration.Value dates = mode(SQLConf.PARQUET_REBASE_MODE_IN_WRITE().key());
    if (!dates.equals(LegacyBehaviorPolicy.CORRECTED())) {
      var rebase = DataSourceUtils.createDateRebaseFuncInWrite(dates, "Parquet");
      rebases.put(DataTypes.DateType, days -> (Integer) rebase.apply((int) days));
    }
    Enumeration.Value times =
        isInt96 ? mode(SQLConf.PARQUET_INT96_REBASE_MODE_IN_WRITE().key()) : dates;
    if (!times.equals(LegacyBehaviorPolicy.CORRECTED())) {
      var rebase =
          DataSourceUtils.createTimestampRebaseFuncInWrite(
              times, isInt96 ? "Parquet INT96" : "Parquet");
      rebases.put(DataTypes.TimestampType, micros -> (Long) rebase.apply(micros));
    }
    return rebases;
  }

  private static Enumeration.Value mode(String key) {
    return LegacyBehaviorPolicy.withName(
        SQLConf.get().getConfString(key).trim().toUpperCase(Locale.ROOT));
  }

  private final class Writer extends OutputWriter {
    private final String path;
    private final ParquetFile file;
    private final @Nullable LentRows lender;

    Writer(String path, ParquetFile file, @Nullable LentRows lender) {
      this.lender = lender;
      this.path = path;
      this.file = file;
    }

    @Override
    public String path() {
      return path;
    }

    @Override
    public void write(InternalRow row) {
      try {
        file.write(lender == null ? row : lender.row());
      } catch (IOException e) {
        throw Scala.rethrow(e);
      }
    }

    /** Spark also closes the file whose failure makes it abort the task. */
    @Override
    public void close() {
      try {
        if (file.isOpen()) {
          WrittenFile written = file.finish();
          if (listener != null) {
            listener.finished(written);
          }
        }
      } catch (IOException e) {
        throw Scala.rethrow(e);
      }
    }
  }
}
