package dev.halley.exec;

import dev.halley.engine.EnginePlan;
import dev.halley.proto.BlockInput;
import dev.halley.proto.Plan;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Task;
import dev.halley.serde.Settings;
import dev.halley.types.WireValues;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** Rows that come as blocks. Spark reads them as batches; an engine plan takes them undecoded. */
public final class BlockBatchRdd extends RDD<ColumnarBatch> {
  private static final long serialVersionUID = 1;

  private final RDD<InternalRow> blocks;

  public BlockBatchRdd(RDD<InternalRow> blocks, SparkPlan source) {
    this(blocks, Scala.outputTypes(source), source.conf());
  }

  /** Each of {@code blocks} is a {@linkplain #row row of one block}. */
  public BlockBatchRdd(RDD<InternalRow> blocks, List<DataType> types, SQLConf conf) {
    super(
        new EngineRdd(
            blocks.context(),
            List.of(blocks),
            List.of(new EngineRdd.Feed.Blocks(0, 0)),
            decoding(types, conf)),
        Scala.tag(ColumnarBatch.class));
    this.blocks = blocks;
  }

  public static InternalRow row(byte[] block) {
    return new GenericInternalRow(new Object[] {block});
  }

  /** A plan that only decodes blocks. */
  static EnginePlan decoding(List<DataType> types, SQLConf conf) {
    Settings settings = new Settings(conf);
    PlanNode.Builder input = PlanNode.newBuilder().setBlockInput(BlockInput.getDefaultInstance());
    types.forEach(type -> input.addOutput(WireValues.type(type)));
    return new EnginePlan(
        Plan.newBuilder().addNodes(input).build().toByteArray(),
        Task.newBuilder().setBatchSize(settings.get(Settings.BATCH_SIZE)).build().toByteArray(),
        new TypeList(types),
        List.of(Map.of()),
        Map.of(),
        List.of(),
        settings.get(Settings.MEMORY));
  }

  RDD<InternalRow> blocks() {
    return blocks;
  }

  @Override
  public Partition[] getPartitions() {
    return firstParent(elementClassTag()).partitions();
  }

  @Override
  public Iterator<ColumnarBatch> compute(Partition split, TaskContext context) {
    return firstParent(elementClassTag()).iterator(split, context);
  }
}
