package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Sort;
import java.util.List;

/** Builds sorts, for {@code convert}. Rows that tie come in Spark's order. */
@Builds
public final class SortOperators {
  private SortOperators() {}

  public static Operator sort(List<SortKey> keys) {
    return build(Sort.newBuilder(), keys);
  }

  /** Keeps the first {@code fetch} rows of the sorted input. */
  public static Operator topK(List<SortKey> keys, int fetch) {
    return build(Sort.newBuilder().setFetch(Math.max(0, fetch)), keys);
  }

  private static Operator build(Sort.Builder sort, List<SortKey> keys) {
    Encoder encoder = new Encoder();
    return encoder.operator(PlanNode.newBuilder().setSort(sort.addAllKeys(encoder.sortKeys(keys))));
  }
}
