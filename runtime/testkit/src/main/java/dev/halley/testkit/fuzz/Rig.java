package dev.halley.testkit.fuzz;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.testkit.Answer;
import dev.halley.version.SparkApi;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.ApplyColumnarRulesAndInsertTransitions;
import org.apache.spark.sql.execution.CollapseCodegenStages;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Runs trials on both engines at a small cost each. A query is planned once, and its task then runs
 * on the calling thread over any of the rows, with no scheduler and no files.
 */
final class Rig {
  private final SparkSession spark;
  private final LoadingCache<StructType, Dataset<?>> tables;
  private Iterator<InternalRow> feed = Collections.emptyIterator();
  private Map<String, String> settings = Map.of();

  Rig(org.apache.spark.sql.SparkSession parent) {
    spark = ((SparkSession) parent).cloneSession();
    spark.conf().set("spark.sql.timeType.enabled", "true");
    spark.conf().set("spark.sql.geospatial.enabled", "true");
    SparkSession.setActiveSession(spark);
    RDD<Object> onePartition =
        spark.sparkContext().parallelize(Scala.seq(List.of()), 1, Scala.tag(Object.class));
    RDD<InternalRow> table = Scala.mapPartitions(onePartition, InternalRow.class, nothing -> feed);
    tables =
        CacheBuilder.newBuilder()
            .maximumSize(1000)
            .build(CacheLoader.from(schema -> spark.internalCreateDataFrame(table, schema, false)));
  }

  SparkSession spark() {
    return spark;
  }

  /** Plans a trial, unless Spark rejects it. The query is good until the next is planned. */
  Optional<Query> plan(Trial trial) {
    settings.keySet().forEach(spark.conf()::unset);
    settings = trial.settings();
    settings.forEach(spark.conf()::set);
    StructType schema = new StructType();
    for (Term.Column column : trial.term().columns()) {
      schema = schema.add("c" + schema.size(), column.type());
    }
    try {
      Dataset<?> rows = tables.getUnchecked(schema);
      String sql = trial.term().sql();
      Dataset<?> query = trial.filters() ? rows.where(sql) : rows.selectExpr("(" + sql + ") AS v");
      return Optional.of(new Query(trial, schema, query.queryExecution().sparkPlan()));
    } catch (Exception | AssertionError e) {
      // Either the types do not fit, or a constant fails as it is folded.
      return Optional.empty();
    }
  }

  /** A planned trial. */
  final class Query {
    private final Trial trial;
    private final StructType schema;
    private final SparkPlan plan;
    private @Nullable SparkPlan converted;
    private @Nullable List<InternalRow> rows;
    private @Nullable RDD<InternalRow> onSpark;
    private @Nullable RDD<InternalRow> onHalley;

    private Query(Trial trial, StructType schema, SparkPlan plan) {
      this.trial = trial;
      this.schema = schema;
      this.plan = plan;
    }

    Trial trial() {
      return trial;
    }

    DataType resultType() {
      return plan.schema().fields()[0].dataType();
    }

    /** Every node of every expression that the optimizer has left. */
    List<Expression> expressions() {
      List<Expression> nodes = new ArrayList<>();
      operators(plan).forEach(operator -> nodes.addAll(Scala.list(operator.expressions())));
      for (int i = 0; i < nodes.size(); i++) {
        nodes.addAll(Scala.list(nodes.get(i).children()));
      }
      return nodes;
    }

    /** Why operators stay on Spark. */
    List<Reason> fallbackReasons() {
      return operators(converted()).stream()
          .flatMap(operator -> PlanTags.reasons(operator).stream())
          .toList();
    }

    List<PlanTags.Dispatched> dispatched() {
      return operators(converted()).stream()
          .flatMap(operator -> PlanTags.dispatched(operator).stream())
          .toList();
    }

    Answer onSpark(List<Integer> positions) {
      Answer answer = run(this::sparkRdd, positions);
      // A failure leaves half a map in its builder. A real task would start from a fresh copy.
      if (answer instanceof Answer.Failure
          && expressions().stream().anyMatch(node -> node.dataType() instanceof MapType)) {
        onSpark = null;
      }
      return answer;
    }

    Answer onHalley(List<Integer> positions) {
      return run(this::halleyRdd, positions);
    }

    boolean isDeterministic() {
      return plan.deterministic();
    }

    private RDD<InternalRow> sparkRdd() {
      if (onSpark == null) {
        onSpark = execute(plan);
      }
      return onSpark;
    }

    private RDD<InternalRow> halleyRdd() {
      if (onHalley == null) {
        onHalley = execute(converted());
      }
      return onHalley;
    }

    private SparkPlan converted() {
      if (converted == null) {
        // Unless told so, the planner finds a lone projection not worth converting Spark's rows.
        operators(plan).forEach(operator -> PlanTags.accept(operator, List.of()));
        converted =
            new ApplyColumnarRulesAndInsertTransitions(spark.sessionState().columnarRules(), false)
                .apply(plan);
      }
      return converted;
    }

    private Answer run(Supplier<RDD<InternalRow>> engine, List<Integer> positions) {
      feed = positions.stream().map(rows()::get).iterator();
      try {
        RDD<InternalRow> rdd = engine.get();
        return SQLConf.withExistingConf(spark.sessionState().conf(), () -> runTask(rdd));
      } catch (Exception | AssertionError e) {
        return Answer.Failure.of(e);
      }
    }

    private Answer runTask(RDD<InternalRow> rdd) {
      TaskContextImpl task = newTask();
      TaskContext$.MODULE$.setTaskContext(task);
      try {
        List<InternalRow> result = new ArrayList<>();
        rdd.iterator(rdd.partitions()[0], task).foreach(row -> result.add(row.copy()));
        return Answer.Rows.of(result, plan.schema());
      } finally {
        task.markTaskCompleted(Option.empty());
        TaskContext$.MODULE$.unset();
      }
    }

    /** The rows, in the form that Spark's operators pass to each other. */
    private List<InternalRow> rows() {
      if (rows == null) {
        rows = new ArrayList<>();
        UnsafeProjection toUnsafe = UnsafeProjection.create(schema);
        List<Term.Column> columns = trial.term().columns();
        for (int row = 0; row <= Collections.max(trial.rows()); row++) {
          int position = row;
          Object[] values = columns.stream().map(column -> column.values().get(position)).toArray();
          rows.add(toUnsafe.apply(new GenericInternalRow(values)).copy());
        }
      }
      return rows;
    }
  }

  /** Whatever stays on Spark runs as whole-stage code, as it does in a real query. */
  private static RDD<InternalRow> execute(SparkPlan plan) {
    return new CollapseCodegenStages(new AtomicInteger()).apply(plan).execute();
  }

  /** The operators above the table. */
  private static List<SparkPlan> operators(SparkPlan plan) {
    List<SparkPlan> operators = new ArrayList<>();
    for (SparkPlan node = plan; node.children().nonEmpty(); node = node.children().head()) {
      operators.add(node);
    }
    return operators;
  }

  private static TaskContextImpl newTask() {
    TaskMemoryManager memory = new TaskMemoryManager(SparkEnv.get().memoryManager(), -1);
    return SparkApi.running().copyOf(TaskContext$.MODULE$.empty(), memory);
  }
}
