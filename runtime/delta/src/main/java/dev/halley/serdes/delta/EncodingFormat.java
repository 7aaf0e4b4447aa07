package dev.halley.serdes.delta;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.WideRows;
import dev.halley.exec.write.ParquetWriters;
import dev.halley.exec.write.WriterLimits;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Map;

/** Delta's format with Halley's encoder. Only here are a write's columns and settings known. */
final class EncodingFormat extends ParquetFileFormat {
  private static final long serialVersionUID = 1;

  private final transient FileFormat delta;
  private final transient @Nullable FooterStatistics statistics;
  private final transient SparkPlan command;

  EncodingFormat(FileFormat delta, @Nullable FooterStatistics statistics, SparkPlan command) {
    this.statistics = statistics;
    this.delta = delta;
    this.command = command;
  }

  @Override
  public boolean supportDataType(DataType type) {
    return delta.supportDataType(type);
  }

  @Override
  public OutputWriterFactory prepareWrite(
      SparkSession session, Job job, Map<String, String> options, StructType columns) {
    OutputWriterFactory own = delta.prepareWrite(session, job, options, columns);
    List<Reason> obstacles = obstacles(columns, job.getConfiguration());
    if (obstacles.isEmpty()) {
      return new ParquetWriters(own, statistics == null ? null : statistics.listen());
    }
    synchronized (command) {
      PlanTags.refuse(command, obstacles);
    }
    return own;
  }

  private List<Reason> obstacles(StructType columns, Configuration hadoop) {
    List<Reason> obstacles = new ArrayList<>();
    if (WriterLimits.lacksTypes(columns)) {
      obstacles.add(reason(WriterLimits.TYPES));
    }
    if (WriterLimits.lacksCodec(hadoop.get(ParquetOutputFormat.COMPRESSION))) {
      obstacles.add(
          reason(WriterLimits.CODEC).remediedBy(new Remedy.Advice(WriterLimits.CODEC_ADVICE)));
    }
    if (WriterLimits.lacksOptions(hadoop)) {
      obstacles.add(reason(WriterLimits.OPTIONS));
    }
    if (WriterLimits.isTooWide(columns)) {
      obstacles.add(reason(WideRows.PAGES).remediedBy(new Remedy.Advice(WideRows.ADVICE)));
    }
    return obstacles;
  }

  private Reason reason(String detail) {
    return Reason.of(Reason.Code.CONDITION, PlanNodes.sparkNode(command), detail);
  }
}
