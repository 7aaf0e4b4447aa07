package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.WideRows;
import dev.halley.exec.scan.FileSplits;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.ScanColumns;
import dev.halley.serde.ScanOperators;
import dev.halley.version.NewerFields;
import java.util.Optional;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;

/** A scan of Parquet files that Spark lists, and would read with its own Parquet reader. */
@AcceptsTypes(CARRIED)
public abstract class ParquetFilesSerde extends OperatorSerde<FileSourceScanExec> {
  static final String CRYPTO_FACTORY = "parquet.crypto.factory.class";
  static final String ENCRYPTED = "Parquet encryption is configured";
  static final String FILTERED = "the Hadoop configuration holds a Parquet filter";
  static final String ONE_TASK =
      "Spark may merge its partitions into one task, since spark.sql.optimizer.singleTaskExecution.enabled is on";
  static final String MANY_TASKS = "turn that setting off";
  static final String VARIANT_FIELDS =
      "only Spark's reader reads a variant column, which a file may store as separate fields";

  @Unsupported(reason = ENCRYPTED)
  public static boolean mayBeEncrypted(FileSourceScanExec scan) {
    return FileSplits.hadoopSetting(scan, CRYPTO_FACTORY) != null;
  }

  @Unsupported(reason = FILTERED)
  public static boolean hasOwnFilter(FileSourceScanExec scan) {
    return FileSplits.hadoopSetting(scan, ParquetInputFormat.FILTER_PREDICATE) != null;
  }

  @Unsupported(reason = ONE_TASK, advice = MANY_TASKS)
  public static boolean runsAsOneTask(FileSourceScanExec scan) {
    return NewerFields.markedForSingleTask(scan);
  }

  @Unsupported(reason = VARIANT_FIELDS)
  public static boolean readsVariantFields(FileSourceScanExec scan) {
    return hasVariant(scan.requiredSchema());
  }

  /** Spark rewrites a variant whose fields it pushes into the scan to a struct with a mark. */
  static boolean hasVariant(StructType columns) {
    return columns.existsRecursively(
        type -> type instanceof VariantType || VariantMetadata.isVariantStruct(type));
  }

  /** Pages cannot spill. Spark's reader has them on the heap, where the limit is not at stake. */
  @Unsupported(reason = WideRows.PAGES, advice = WideRows.ADVICE)
  public static boolean isTooWide(FileSourceScanExec scan) {
    return WideRows.crowdPages(scan.requiredSchema(), scan.relation().sizeInBytes());
  }

  @Requires(reason = "the field id or the default value of a column is malformed")
  public static Optional<ScanColumns> columns(FileSourceScanExec scan) {
    return ScanColumns.of(scan.requiredSchema());
  }

  public Operator convert(ScanColumns columns) {
    return ScanOperators.parquet(columns);
  }
}
