package dev.halley.serdes.delta;

import dev.halley.annotations.Reads;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import dev.halley.exec.scan.FileSplits;
import dev.halley.exec.scan.HadoopSettings;
import dev.halley.exec.scan.Overlay;
import dev.halley.exec.scan.SplitSource;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.delta.DeltaParquetFileFormat;
import org.apache.spark.sql.delta.RowIndexFilterType;
import org.apache.spark.sql.delta.actions.DeletionVectorDescriptor;
import org.apache.spark.sql.delta.deletionvectors.StoredBitmap;
import org.apache.spark.sql.delta.files.SupportsRowIndexFilters;
import org.apache.spark.sql.delta.storage.dv.DeletionVectorStore$;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Delta's files, under their physical names. Delta marks deleted rows in a column, for a filter to
 * drop. Here the scan drops them, so that column is constant.
 */
final class DeltaSplits {
  private static final String DELETED = DeltaParquetFileFormat.IS_ROW_DELETED_COLUMN_NAME();
  private static final Byte KEPT = 0;

  private DeltaSplits() {}

  static DeltaParquetFileFormat formatOf(FileSourceScanExec scan) {
    return (DeltaParquetFileFormat) scan.relation().fileFormat();
  }

  static boolean countsRows(FileSourceScanExec scan) {
    return !formatOf(scan).optimizationsEnabled()
        || has(scan, DeltaParquetFileFormat.ROW_INDEX_COLUMN_NAME());
  }

  static boolean readsDeletedRows(FileSourceScanExec scan) {
    return has(scan, DELETED)
        && (formatOf(scan).tablePath().isEmpty()
            || !scan.dataFilters().exists(DeltaSplits::dropsDeletedRows)
            || (scan.relation().location() instanceof SupportsRowIndexFilters index
                && index.rowIndexFilters().exists(filters -> filters.nonEmpty())));
  }

  private static boolean has(FileSourceScanExec scan, String column) {
    return scan.requiredSchema().getFieldIndex(column).isDefined();
  }

  private static boolean dropsDeletedRows(Expression filter) {
    return filter instanceof EqualTo test
        && test.left() instanceof Attribute column
        && column.name().equals(DELETED)
        && test.right() instanceof Literal literal
        && KEPT.equals(literal.value());
  }

  static SplitSource of(FileSourceScanExec scan) {
    DeltaParquetFileFormat format = formatOf(scan);
    StructType stored = format.prepareSchemaForRead(scan.requiredSchema());
    FileSplits.Overlays overlays =
        has(scan, DELETED)
            ? new Deletions(stored, format.tablePath().get(), hadoopOf(scan))
            : file -> Overlay.NONE.storedAs(stored);
    return new FileSplits(asPrepared(scan), overlays)
        .storingFilters(filters -> stored(format, filters));
  }

  /**
   * Delta picks the files while it plans, and runs a job to pick them again when it sees another
   * filter. The one for deleted rows rules out no file. Without any other, a limit may have cut the
   * list.
   */
  @Reads({
    "stream",
    "partitionFilters",
    "optionalBucketSet",
    "optionalNumCoalescedBuckets",
    "disableBucketedScan"
  })
  private static FileSourceScanExec asPrepared(FileSourceScanExec scan) {
    List<Expression> others =
        Scala.list(scan.dataFilters()).stream()
            .filter(filter -> !dropsDeletedRows(filter))
            .toList();
    if (others.isEmpty() || !has(scan, DELETED)) {
      return scan;
    }
    return (FileSourceScanExec)
        PlanNodes.mapFields(
            scan, field -> scan.dataFilters().equals(field) ? Scala.seq(others) : field);
  }

  private static HadoopSettings hadoopOf(FileSourceScanExec scan) {
    SparkSession session = scan.relation().sparkSession();
    return HadoopSettings.of(
        session.sparkContext(),
        session.sessionState().newHadoopConfWithOptions(scan.relation().options()));
  }

  /** Delta's own translation is private, and no other would skip exactly the same rows. */
  @SuppressWarnings("unchecked")
  private static Seq<Filter> stored(DeltaParquetFileFormat format, Seq<Filter> filters) {
    try {
      return (Seq<Filter>)
          MethodUtils.invokeMethod(
              format,
              true,
              "prepareFiltersForRead",
              new Object[] {filters},
              new Class<?>[] {Seq.class});
    } catch (ReflectiveOperationException e) {
      throw Scala.rethrow(e);
    }
  }

  private record Deletions(StructType stored, String table, HadoopSettings hadoop)
      implements FileSplits.Overlays {
    @Override
    public Overlay of(PartitionedFile file) {
      Overlay overlay = Overlay.NONE.storedAs(stored, Map.of(stored.fieldIndex(DELETED), KEPT));
      var marks = file.otherConstantMetadataColumnValues();
      Option<Object> vector = marks.get(DeltaParquetFileFormat.FILE_ROW_INDEX_FILTER_ID_ENCODED());
      if (vector.isEmpty()) {
        return overlay;
      }
      if (marks.apply(DeltaParquetFileFormat.FILE_ROW_INDEX_FILTER_TYPE())
          != RowIndexFilterType.IF_CONTAINED) {
        throw new IllegalStateException("A deletion vector names the rows to keep");
      }
      return overlay.withoutPositions(
          StoredBitmap.create(
                  DeletionVectorDescriptor.deserializeFromBase64((String) vector.get()),
                  new Path(table))
              .load(DeletionVectorStore$.MODULE$.createInstance(hadoop.configuration()))
              .toArray());
    }
  }
}
