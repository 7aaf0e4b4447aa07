package dev.halley.exec.scan;

import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;
import scala.Function1;
import scala.collection.Iterator;

/** Spark's own reader of lines, with its parser, for a split that the engine hands over. */
record SparkLines(HadoopSettings hadoop, LineParser.Factory parsers)
    implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
  @Override
  public Iterator<InternalRow> apply(PartitionedFile file) {
    LineParser parser = parsers.of(file);
    HadoopFileLinesReader lines =
        Utils.createResourceUninterruptiblyIfInTaskThread(
            () -> new HadoopFileLinesReader(file, hadoop.configuration()));
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> lines.close());
    for (long given = Rest.in(file).firstRow(); given > 0 && lines.hasNext(); given--) {
      parser.skip(lines.next());
    }
    JoinedRow joined = new JoinedRow().withRight(file.partitionValues());
    return lines.<InternalRow>flatMap(parser::parse).map(joined::withLeft);
  }
}
