package dev.halley.version;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.FileFormat$;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.xml.Node;

class Spark42 extends Spark41 {
  @Override
  public ShuffleDependency<Object, InternalRow, InternalRow> dependency(
      Shuffle shuffle, SQLConf conf) {
    return new ShuffleDependency<Object, InternalRow, InternalRow>(
        shuffle.records(),
        shuffle.partitioner(),
        shuffle.serializer(),
        Option.empty(),
        Option.empty(),
        false,
        shuffle.writer(),
        new RowBasedChecksum[0],
        conf.shuffleChecksumMismatchFullRetryEnabled(),
        conf.shuffleChecksumMismatchQueryLevelRollbackEnabled(),
        Shuffle.KEY,
        Shuffle.ROW,
        Shuffle.ROW);
  }

  @Override
  public @Nullable Object fileConstant(
      Attribute column,
      PartitionedFile file,
      Map<String, Function1<PartitionedFile, Object>> extractors) {
    return FileFormat$.MODULE$
        .getFileConstantMetadataColumnValue(column.name(), file, extractors, column.dataType())
        .value();
  }

  @Override
  public Seq<Node> page(HttpServletRequest request, String title, Node content, SparkUITab tab) {
    return UIUtils.headerSparkPage(
        request, title, () -> content, tab, Option.empty(), false, false, false);
  }
}
