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
  /** Each reads the one before it, and only the last may change the columns. */
  final List<PlanNode> steps;

  final Map<Long, Serializable> sites;

  Operator(List<PlanNode> steps, Map<Long, Serializable> sites) {
    this.steps = List.copyOf(steps);
    this.sites = Map.copyOf(sites);
  }
}
