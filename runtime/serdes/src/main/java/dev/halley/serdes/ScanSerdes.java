package dev.halley.serdes;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.ScanOperators;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;

/** The scans that the engine runs itself. */
final class ScanSerdes {
  private ScanSerdes() {}

  @Serde(of = FileSourceScanExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class ParquetScan extends OperatorSerde<FileSourceScanExec> {
    /** A subclass, such as Delta Lake's, may change which rows and columns a file holds. */
    @Unsupported(reason = "Halley reads only plain Parquet files, and Spark reads other formats")
    static boolean isAnotherFormat(FileSourceScanExec scan) {
      return scan.relation().fileFormat().getClass() != ParquetFileFormat.class;
    }

    /** Such a column looks like an ordinary struct. */
    @Unsupported(reason = "the scan extracts fields from a variant column")
    static boolean readsVariantFields(FileSourceScanExec scan) {
      return scan.requiredSchema().existsRecursively(VariantMetadata::isVariantStruct);
    }

    @Extracts
    static StructType columns(FileSourceScanExec scan) {
      return scan.requiredSchema();
    }

    Operator convert(StructType columns) {
      return ScanOperators.parquet(columns);
    }

    @Override
    public SparkPlan createExec(FileSourceScanExec scan, Operator operator) {
      return new HalleyScanExec(scan, operator);
    }
  }
}
