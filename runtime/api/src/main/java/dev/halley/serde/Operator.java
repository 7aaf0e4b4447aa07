package dev.halley.serde;

import dev.halley.proto.PlanNode;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The wire form of one operator, without its children and output types, which the framework adds.
 * {@link Operators} and its siblings build them.
 */
public final class Operator {
  /** Each step reads the output of the one before it. Only the last may change the columns. */
  private final List<PlanNode> steps;

  /** The dispatch sites and query contexts, by id. */
  private final Map<Long, Serializable> sites;

  Operator(List<PlanNode> steps, Map<Long, Serializable> sites) {
    this.steps = List.copyOf(steps);
    this.sites = Map.copyOf(sites);
  }

  /** For the framework, as are the methods below. */
  public List<PlanNode> steps() {
    return steps;
  }

  public Map<Long, Serializable> sites() {
    return sites;
  }

  public Operator firstStep() {
    return new Operator(steps.subList(0, 1), sites);
  }
}
