package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.Expand;
import dev.halley.proto.Filter;
import dev.halley.proto.Generate;
import dev.halley.proto.Limit;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Project;
import dev.halley.proto.Range;
import dev.halley.proto.Replicate;
import dev.halley.proto.Sample;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the operators that work batch by batch, for {@code convert}. No builder can fail. */
@Builds
public final class Operators {
  private Operators() {}

  /** Leaves the rows as they are. */
  public static Operator passThrough() {
    return new Operator(List.of(), Map.of());
  }

  /** Runs operators one after the other. Only the last may change the columns. */
  public static Operator chain(Operator... operators) {
    List<PlanNode> steps = new ArrayList<>();
    Map<Long, Serializable> sites = new HashMap<>();
    for (Operator operator : operators) {
      steps.addAll(operator.steps());
      sites.putAll(operator.sites());
    }
    return new Operator(steps, sites);
  }

  public static Operator project(List<Expr> columns) {
    return project(List.of(), columns);
  }

  /** Evaluates {@code shared}, which are parts of the columns, first and on every row. */
  public static Operator project(List<Expr> shared, List<Expr> columns) {
    Encoder encoder = new Encoder();
    Project.Builder project = project(encoder, columns).addAllShared(encoder.expressions(shared));
    return encoder.operator(PlanNode.newBuilder().setProject(project));
  }

  /** Keeps the rows that meet every condition. A row that fails one never reaches the next. */
  public static Operator filter(List<Expr> conditions) {
    Encoder encoder = new Encoder();
    Filter.Builder filter = Filter.newBuilder().addAllConditions(encoder.expressions(conditions));
    return encoder.operator(PlanNode.newBuilder().setFilter(filter));
  }

  /**
   * Keeps the rows from {@code offset} up to {@code limit}, or to the end when that is negative.
   */
  public static Operator limit(int offset, int limit) {
    Limit.Builder wire = Limit.newBuilder().setSkip(offset);
    if (limit >= 0) {
      wire.setFetch(Math.max(0, limit - offset));
    }
    return new Encoder().operator(PlanNode.newBuilder().setLimit(wire));
  }

  public static Operator expand(List<List<Expr>> projections) {
    Encoder encoder = new Encoder();
    Expand.Builder expand = Expand.newBuilder();
    projections.forEach(columns -> expand.addProjections(project(encoder, columns)));
    return encoder.operator(PlanNode.newBuilder().setExpand(expand));
  }

  public static Operator generate(Expr generator, List<Expr> kept, boolean outer) {
    Encoder encoder = new Encoder();
    Generate.Builder generate =
        Generate.newBuilder()
            .setGenerator(encoder.expression(generator))
            .addAllKept(encoder.expressions(kept))
            .setOuter(outer);
    return encoder.operator(PlanNode.newBuilder().setGenerate(generate));
  }

  /** Keeps the rows that Spark's sampler draws between these bounds. */
  public static Operator sample(
      double lowerBound, double upperBound, boolean withReplacement, long seed) {
    Sample.Builder sample =
        Sample.newBuilder()
            .setLowerBound(lowerBound)
            .setUpperBound(upperBound)
            .setWithReplacement(withReplacement)
            .setSeed(seed);
    return new Encoder().operator(PlanNode.newBuilder().setSample(sample));
  }

  /** Gives the columns of each row as often as {@code times}, a long, says. */
  public static Operator replicate(Expr times, List<Expr> columns) {
    Encoder encoder = new Encoder();
    Replicate.Builder replicate =
        Replicate.newBuilder()
            .setTimes(encoder.expression(times))
            .addAllColumns(encoder.expressions(columns));
    return encoder.operator(PlanNode.newBuilder().setReplicate(replicate));
  }

  public static Operator range(long start, long step, long rows, int slices) {
    Range.Builder range =
        Range.newBuilder().setStart(start).setStep(step).setRows(rows).setSlices(slices);
    return new Encoder().operator(PlanNode.newBuilder().setRange(range));
  }

  private static Project.Builder project(Encoder encoder, List<Expr> columns) {
    return Project.newBuilder().addAllColumns(encoder.expressions(columns));
  }
}
