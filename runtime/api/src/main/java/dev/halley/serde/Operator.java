package dev.halley.serde;

import dev.halley.proto.PlanNode;
import java.io.Serializable;
import java.util.Map;

/**
 * The wire form of one operator, without its children and output types, which the framework adds.
 * {@link Operators} and its siblings build them.
 */
public final class Operator {
  final PlanNode node;
  final Map<Long, Serializable> sites;

  Operator(PlanNode node, Map<Long, Serializable> sites) {
    this.node = node;
    this.sites = Map.copyOf(sites);
  }
}
