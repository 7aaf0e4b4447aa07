package com.example.outside;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.ProjectingInternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A table format, as plain Spark reads it. Its Parquet files put a prefix before each column's
 * name. The rows at some positions are deleted, and so are those whose hidden tag is "gone" or
 * null.
 */
public final class ToyFormat extends ParquetFileFormat {
  private static final long serialVersionUID = 1;

  static final List<Long> DELETED = List.of(0L, 7L, 8L, 1024L, 1500L, 1999L);
  static final StructField TAG = DataTypes.createStructField("tag", DataTypes.StringType, true);

  static StructType stored(StructType columns) {
    return DataTypes.createStructType(
        Arrays.stream(columns.fields())
            .map(field -> DataTypes.createStructField("c_" + field.name(), field.dataType(), true))
            .toList());
  }

  @Override
  public boolean supportBatch(SparkSession session, StructType schema) {
    return false;
  }

  @Override
  public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
    return false;
  }

  @Override
  public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
      SparkSession session,
      StructType all,
      StructType partitions,
      StructType wanted,
      Seq<Filter> filters,
      Map<String, String> options,
      Configuration hadoop) {
    StructType read = stored(wanted).add(TAG);
    return new Reader(
        super.buildReaderWithPartitionValues(
            session,
            read,
            partitions,
            read,
            CollectionConverters.asScala(List.<Filter>of()).toSeq(),
            options,
            hadoop),
        wanted.merge(partitions, true),
        wanted.size());
  }

  private record Reader(
      Function1<PartitionedFile, Iterator<InternalRow>> parquet, StructType output, int tag)
      implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
    @Override
    public Iterator<InternalRow> apply(PartitionedFile file) {
      List<Object> kept =
          IntStream.rangeClosed(0, output.size())
              .filter(i -> i != tag)
              .<Object>mapToObj(i -> i)
              .toList();
      ProjectingInternalRow result =
          new ProjectingInternalRow(output, CollectionConverters.asScala(kept).toIndexedSeq());
      AtomicLong position = new AtomicLong();
      return parquet
          .apply(file)
          .filter(row -> !DELETED.contains(position.getAndIncrement()))
          .filter(row -> !row.isNullAt(tag) && !row.getString(tag).equals("gone"))
          .map(
              row -> {
                result.project(row);
                return result;
              });
    }
  }
}
