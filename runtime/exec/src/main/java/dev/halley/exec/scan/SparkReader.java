package dev.halley.exec.scan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.halley.exec.Scala;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.ProjectingInternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetPartitionReaderFactory;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.NextIterator;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** Spark's own Parquet reader, built inside the task for a file that the engine hands over. */
record SparkReader(
    HadoopSettings hadoop,
    StructType columns,
    StructType partitionColumns,
    List<Filter> filters,
    List<Filter> storedFilters,
    Map<String, String> options)
    implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
  /** The reader takes these from the Hadoop configuration, and has no defaults for them. */
  private static final List<ConfigEntry<?>> REQUIRED_SETTINGS =
      List.of(
          SQLConf.SESSION_LOCAL_TIMEZONE(),
          SQLConf.NESTED_SCHEMA_PRUNING_ENABLED(),
          SQLConf.CASE_SENSITIVE(),
          SQLConf.PARQUET_BINARY_AS_STRING(),
          SQLConf.PARQUET_INT96_AS_TIMESTAMP(),
          SQLConf.PARQUET_INFER_TIMESTAMP_NTZ_ENABLED(),
          SQLConf.LEGACY_PARQUET_NANOS_AS_LONG());

  static SparkReader of(
      SparkSession session,
      StructType columns,
      StructType partitionColumns,
      Seq<Filter> filters,
      Seq<Filter> storedFilters,
      scala.collection.immutable.Map<String, String> options,
      Configuration hadoop) {
    SQLConf sql = session.sessionState().conf();
    REQUIRED_SETTINGS.forEach(entry -> hadoop.set(entry.key(), String.valueOf(sql.getConf(entry))));
    return new SparkReader(
        HadoopSettings.of(session.sparkContext(), hadoop),
        columns,
        partitionColumns,
        List.copyOf(Scala.list(filters)),
        List.copyOf(Scala.list(storedFilters)),
        new HashMap<>(asJava(options)));
  }

  @Override
  public Iterator<InternalRow> apply(PartitionedFile file) {
    Rest rest = Rest.in(file);
    RowTests tests =
        new RowTests(
            Objects.requireNonNullElse(rest.overlay().columns, columns),
            rest.firstRow(),
            rest.overlay());
    StructType read = tests.columns();
    Map<Integer, @Nullable Object> constants = rest.overlay().constants;
    InternalRow fixed = new GenericInternalRow(columns.size());
    constants.forEach(fixed::update);
    // Each row is followed by those constants.
    int width = read.size() + partitionColumns.size();
    List<Object> wanted =
        IntStream.range(0, width)
            .filter(position -> position < columns.size() || position >= read.size())
            .<Object>mapToObj(
                position -> constants.containsKey(position) ? width + position : position)
            .toList();
    ProjectingInternalRow row =
        new ProjectingInternalRow(
            new StructType(ArrayUtils.addAll(columns.fields(), partitionColumns.fields())),
            Scala.seq(wanted).toIndexedSeq());
    List<Filter> pushed = rest.overlay().columns == null ? filters : storedFilters;
    return new Rows(factory(read, pushed).buildReader(rest.unread(file)), fixed, row, tests);
  }

  private ParquetPartitionReaderFactory factory(StructType read, List<Filter> pushed) {
    Configuration configuration = hadoop.configuration();
    configuration.set(ParquetInputFormat.READ_SUPPORT_CLASS, ParquetReadSupport.class.getName());
    configuration.set(ParquetReadSupport.SPARK_ROW_REQUESTED_SCHEMA(), read.json());
    SQLConf sql = new SQLConf();
    sql.settings().putAll(hadoop.entries());
    return new ParquetPartitionReaderFactory(
        sql,
        new AtHand(configuration),
        read,
        read,
        partitionColumns,
        pushed.toArray(Filter[]::new),
        Option.empty(),
        new ParquetOptions(Scala.map(options), sql));
  }

  private static final class Rows extends NextIterator<InternalRow> implements Closeable {
    private final PartitionReader<InternalRow> reader;
    private final JoinedRow joined;
    private final ProjectingInternalRow output;
    private final RowTests tests;

    Rows(
        PartitionReader<InternalRow> reader,
        InternalRow constants,
        ProjectingInternalRow output,
        RowTests tests) {
      this.reader = reader;
      joined = new JoinedRow().withRight(constants);
      this.output = output;
      this.tests = tests;
    }

    @Override
    public @Nullable InternalRow getNext() {
      try {
        while (reader.next()) {
          InternalRow row = reader.get();
          if (tests.pass(row)) {
            output.project(joined.withLeft(row));
            return output;
          }
        }
      } catch (IOException e) {
        throw Scala.rethrow(e);
      }
      finished_$eq(true);
      return null;
    }

    @Override
    public void close() {
      try {
        reader.close();
      } catch (IOException e) {
        throw Scala.rethrow(e);
      }
    }
  }

  /** Wraps the task's configuration as the broadcast that Spark's reader expects. */
  private static final class AtHand extends Broadcast<SerializableConfiguration> {
    private static final long serialVersionUID = 1;

    private final SerializableConfiguration configuration;

    AtHand(Configuration configuration) {
      super(-1, Scala.tag(SerializableConfiguration.class));
      this.configuration = new SerializableConfiguration(configuration);
    }

    @Override
    public SerializableConfiguration getValue() {
      return configuration;
    }

    @Override
    public void doUnpersist(boolean blocking) {}

    @Override
    public void doDestroy(boolean blocking) {}
  }
}
