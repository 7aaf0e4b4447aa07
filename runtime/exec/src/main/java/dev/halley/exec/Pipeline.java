package dev.halley.exec;

import dev.halley.arrow.DispatchSite;
import dev.halley.engine.EnginePlan;
import dev.halley.engine.KernelLibraries;
import dev.halley.proto.BatchInput;
import dev.halley.proto.BlockInput;
import dev.halley.proto.Join;
import dev.halley.proto.Limit;
import dev.halley.proto.Metric;
import dev.halley.proto.Plan;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Project;
import dev.halley.proto.Sift;
import dev.halley.proto.Task;
import dev.halley.serde.Operator;
import dev.halley.serde.Settings;
import dev.halley.types.Types;
import dev.halley.types.WireValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.CartesianProductExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Fuses a run of native operators into one engine plan, on the driver, as it is about to run. */
final class Pipeline {

  private final SparkPlan root;
  private final Plan.Builder plan = Plan.newBuilder();
  private final Task.Builder task = Task.newBuilder();
  private final List<Map<Metric, SQLMetric>> metrics = new ArrayList<>();
  private final Map<Long, Serializable> sites = new HashMap<>();
  private final List<EngineRdd.Feed> feeds = new ArrayList<>();
  private final List<RDD<?>> parents = new ArrayList<>();

  /** The nodes, by position, that have put off computing some of their columns. */
  private final Map<Integer, LateColumns.Rows> late = new HashMap<>();

  private List<DataType> output = List.of();

  /** Whether Spark would know that a retry over rows in another order gives other rows. */
  private boolean isOrderSensitive;

  private Pipeline(SparkPlan root) {
    this.root = root;
  }

  /** The rows of {@code root}, and whether what follows relies on the sort order that it claims. */
  static Pipeline of(SparkPlan root, boolean mustBeSorted) {
    Pipeline pipeline = new Pipeline(root);
    pipeline.add(root, mustBeSorted, LateColumns.Which.NONE);
    return pipeline;
  }

  /**
   * The rows of a broadcast. Those that cannot match are left out, but count towards its size, so
   * that Spark plans as it would have.
   */
  static Pipeline ofBroadcast(HalleyBroadcastExchangeExec exchange) {
    if (!(exchange.child() instanceof HalleyDropUnmatchedExec drop && drop.await().isPresent())) {
      return of(exchange.child(), false);
    }
    Pipeline pipeline = of(drop.child(), false);
    int marked =
        pipeline.addJoin(drop, pipeline.last(), drop.await().orElseThrow(), Join.Kind.EXISTENCE);
    pipeline.append(
        PlanNode.newBuilder().setSift(Sift.getDefaultInstance()).addChildren(marked),
        Scala.outputTypes(drop),
        Map.of(
            Metric.DROPPED_ROWS, exchange.longMetric(EngineMetrics.ROWS),
            Metric.DROPPED_BYTES, exchange.longMetric(HalleyExchange.DATA_SIZE)));
    return pipeline;
  }

  /** A step of {@code owner}'s whose rows, of these types, are not yet its output. */
  static Pipeline ofStep(
      HalleyNode owner, PlanNode.Builder step, List<SparkPlan> inputs, List<DataType> types) {
    Pipeline pipeline = new Pipeline(owner);
    pipeline.bind(owner, owner.operator());
    inputs.forEach(input -> step.addChildren(pipeline.add(input, false, LateColumns.Which.NONE)));
    pipeline.append(step, types, EngineMetrics.of(owner, false));
    return pipeline;
  }

  /** The rows in {@code blocks}, which have the columns of {@code source}. */
  static Pipeline reading(RDD<InternalRow> blocks, SparkPlan source) {
    Pipeline pipeline = new Pipeline(source);
    pipeline.addBlocks(blocks, source);
    return pipeline;
  }

  /** The output of any of Halley's nodes, for a prepared parent that needs no sort order. */
  static RDD<ColumnarBatch> batchesOf(SparkPlan node) {
    return node instanceof HalleyOperatorExec ? of(node, false).batches() : node.executeColumnar();
  }

  /** Appends steps that {@code owner} runs over the rows so far. */
  Pipeline then(SparkPlan owner, Operator operator, List<PlanNode> steps, boolean endsOwner) {
    bind(owner, operator);
    addSteps(owner, steps, List.of(last()), true, endsOwner);
    return this;
  }

  Pipeline keepingLastColumn() {
    return keeping(List.of(output.size() - 1));
  }

  Pipeline keeping(List<Integer> columns) {
    Project.Builder project = Project.newBuilder();
    columns.forEach(
        column ->
            project.addColumns(WireColumns.column(column, WireValues.type(output.get(column)))));
    append(
        PlanNode.newBuilder().setProject(project).addChildren(last()),
        columns.stream().map(output::get).toList(),
        Map.of());
    return this;
  }

  /** The rows as blocks of partition 0. */
  RDD<Block> inOnePartition() {
    append(BlockShuffle.SINGLE.toBuilder().addChildren(last()), Block.COLUMNS, Map.of());
    return blocks();
  }

  int partitions() {
    return parents.get(0).getNumPartitions();
  }

  RDD<ColumnarBatch> batches() {
    RDD<ColumnarBatch> batches = new EngineRdd(root.sparkContext(), parents, feeds, build());
    return isOrderSensitive
        ? Scala.mapPartitions(batches, ColumnarBatch.class, true, same -> same)
        : batches;
  }

  /** The blocks, when the last step is a block writer. */
  RDD<Block> blocks() {
    return Scala.mapPartitions(batches(), Block.class, Block::allOf);
  }

  private EnginePlan build() {
    Settings settings = new Settings(root.conf());
    task.setBatchSize(settings.get(Settings.BATCH_SIZE));
    Plan built = plan.build();
    return new EnginePlan(
        built.toByteArray(),
        task.build().toByteArray(),
        new TypeList(output),
        metrics,
        sites,
        KernelLibraries.calledBy(built),
        settings.get(Settings.MEMORY));
  }

  private int add(SparkPlan node, boolean mustBeSorted, LateColumns.Which mayBeLate) {
    if (node instanceof HalleyOperatorExec operator) {
      return addOperator(operator, mustBeSorted, mayBeLate);
    }
    if (PlanNodes.operatorOf(node) instanceof HalleyBroadcastExchangeExec exchange) {
      return addBroadcast(exchange.shared(), Scala.outputTypes(node));
    }
    if (node instanceof HalleyDropUnmatchedExec drop) {
      int rows = add(drop.child(), mustBeSorted, LateColumns.Which.NONE);
      return drop.await().map(keys -> addJoin(drop, rows, keys, Join.Kind.LEFT_SEMI)).orElse(rows);
    }
    RDD<ColumnarBatch> batches = node.executeColumnar();
    if (batches instanceof BlockBatchRdd shuffled) {
      return addBlocks(shuffled.blocks(), node);
    }
    return addBatches(batches, node);
  }

  private int addBroadcast(HalleyBroadcastExchangeExec.Shared shared, List<DataType> types) {
    feeds.add(new EngineRdd.Feed.Shared(plan.getNodesCount(), shared.blocks()));
    BlockInput.Builder input = BlockInput.newBuilder().setBroadcast(shared.id());
    append(PlanNode.newBuilder().setBlockInput(input), types, Map.of());
    return last();
  }

  private int addJoin(SparkPlan owner, int rows, PartnerKeys keys, Join.Kind kind) {
    List<DataType> types = new ArrayList<>(Scala.outputTypes(owner));
    PlanNode.Builder join = PlanNode.newBuilder().setJoin(keys.join(kind, types.size()));
    join.addChildren(rows).addChildren(addBroadcast(keys.broadcast(), keys.types()));
    if (kind == Join.Kind.EXISTENCE) {
      types.add(DataTypes.BooleanType);
    }
    append(join.setOrderMatters(true), types, EngineMetrics.of(owner, false));
    return last();
  }

  private int addBatches(RDD<ColumnarBatch> batches, SparkPlan node) {
    feeds.add(new EngineRdd.Feed.Batches(plan.getNodesCount(), addParent(batches)));
    return addInput(PlanNode.newBuilder().setBatchInput(BatchInput.getDefaultInstance()), node);
  }

  private int addOperator(
      HalleyOperatorExec node, boolean mustBeSorted, LateColumns.Which mayBeLate) {
    // A fused node is never executed on its own, which is where Spark awaits its subqueries. The
    // root's execution has prepared them.
    node.waitForSubqueries();
    bind(node, node.operator());
    OperatorInputs inputs = OperatorInputs.of(node, mustBeSorted);
    List<Integer> children = addInputs(node, inputs);
    if (children.isEmpty()) {
      feeds.add(new EngineRdd.Feed.Leaf(plan.getNodesCount(), addParent(node.leafInput())));
    }
    isOrderSensitive |= inputs.step().hasSample() && !GeneratedCode.covers(node);
    List<PlanNode> steps = new ArrayList<>(node.operator().steps());
    steps.set(0, inputs.step());
    if (children.stream().anyMatch(late::containsKey) || mayBeLate.startAt(steps.get(0))) {
      return addLate(node, children, inputs, mayBeLate);
    }
    addSteps(node, steps, children, inputs.orderMatters(), true);
    if (children.isEmpty() && node.logicalLink().exists(LogicalPlan::isStreaming)) {
      // A stream's progress counts its source's rows. No filter moves below a limit to drop some.
      PlanNode.Builder all = PlanNode.newBuilder().setLimit(Limit.getDefaultInstance());
      append(all.addChildren(last()), output, Map.of());
    }
    return last();
  }

  private List<Integer> addInputs(HalleyOperatorExec node, OperatorInputs inputs) {
    List<Integer> children = new ArrayList<>();
    if (node.sparkNode() instanceof CartesianProductExec product) {
      // Each side has partitions of its own, so it cannot be fused with the join.
      var sides = ProductSideRdd.both(batchesOf(product.left()), batchesOf(product.right()));
      children.add(addBatches(sides.get(0), product.left()));
      children.add(addBatches(sides.get(1), product.right()));
      return children;
    }
    for (OperatorInputs.Input input : inputs.inputs()) {
      children.add(
          add(input.plan(), input.mustBeSorted(), LateColumns.Which.between(input.plan(), node)));
    }
    return children;
  }

  private int addLate(
      HalleyOperatorExec owner,
      List<Integer> children,
      OperatorInputs read,
      LateColumns.Which mayBeLate) {
    LateColumns.Plan nodes =
        (node, inputs, types, countsRows) -> {
          node.addAllChildren(inputs).addAllOutput(types).setOrderMatters(read.orderMatters());
          addNode(node, EngineMetrics.of(owner, countsRows));
          return last();
        };
    LateColumns columns = new LateColumns(owner.sparkNode(), read.step(), mayBeLate, nodes);
    LateColumns.Rows rows =
        columns.add(
            children.stream()
                .map(
                    child ->
                        late.getOrDefault(
                            child,
                            LateColumns.Rows.plain(child, plan.getNodes(child).getOutputList())))
                .toList());
    output = Scala.outputTypes(owner);
    if (mayBeLate == LateColumns.Which.NONE) {
      return columns.finish(rows).node();
    }
    if (!rows.isPlain()) {
      late.put(rows.node(), rows);
    }
    return rows.node();
  }

  /** Only an operator's last step changes the columns, and only its rows are the operator's. */
  private int addSteps(
      SparkPlan owner,
      List<PlanNode> steps,
      List<Integer> children,
      boolean orderMatters,
      boolean endsOwner) {
    for (int i = 0; i < steps.size(); i++) {
      PlanNode step = steps.get(i);
      boolean ends = endsOwner && i == steps.size() - 1;
      List<DataType> types = ends ? Scala.outputTypes(owner) : output;
      PlanNode.Builder node = step.toBuilder().setOrderMatters(orderMatters || !ends);
      node.addAllChildren(i == 0 ? children : List.of(last()));
      append(node, step.hasBlockWriter() ? Block.COLUMNS : types, EngineMetrics.of(owner, ends));
    }
    return last();
  }

  private int addBlocks(RDD<InternalRow> blocks, SparkPlan source) {
    feeds.add(new EngineRdd.Feed.Blocks(plan.getNodesCount(), addParent(blocks)));
    return addInput(PlanNode.newBuilder().setBlockInput(BlockInput.getDefaultInstance()), source);
  }

  private int addInput(PlanNode.Builder node, SparkPlan source) {
    append(node, Scala.outputTypes(source), Map.of());
    return last();
  }

  private int addParent(RDD<?> parent) {
    parents.add(parent);
    return parents.size() - 1;
  }

  private void append(PlanNode.Builder node, List<DataType> types, Map<Metric, SQLMetric> fed) {
    types.forEach(type -> node.addOutput(WireValues.type(type)));
    addNode(node, fed);
    output = types;
  }

  private void addNode(PlanNode.Builder node, Map<Metric, SQLMetric> fed) {
    if (node.hasSample()) {
      feeds.add(new SampleFeed(plan.getNodesCount(), node.getSample()));
    }
    plan.addNodes(node);
    metrics.add(fed);
  }

  private int last() {
    return plan.getNodesCount() - 1;
  }

  /**
   * Adds what the operator's expressions refer to. Subqueries are taken from the live node, since
   * Spark's reuse rule replaces them after conversion.
   */
  private void bind(SparkPlan node, Operator operator) {
    Map<Long, @Nullable Object> values = new HashMap<>();
    Scala.list(node.expressions()).forEach(expression -> bindSubqueries(expression, values));
    operator
        .sites()
        .forEach(
            (id, site) ->
                sites.put(
                    id,
                    site instanceof DispatchSite code
                        ? code.forExecution(
                            values, EngineMetrics.dispatchTime(node, code.function()))
                        : site));
  }

  private void bindSubqueries(Expression expression, Map<Long, @Nullable Object> values) {
    if (expression instanceof ScalarSubquery subquery) {
      Object value = subquery.eval(InternalRow.empty());
      values.put(subquery.exprId().id(), value);
      if (Types.isCarried(subquery.dataType())) {
        task.putParameters(subquery.exprId().id(), WireValues.value(value, subquery.dataType()));
      }
    } else if (expression.containsPattern(TreePattern.PLAN_EXPRESSION())) {
      Scala.list(expression.children()).forEach(child -> bindSubqueries(child, values));
    }
  }
}
