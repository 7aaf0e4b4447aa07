package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.ORDERED;
import static dev.halley.kernels.Kernels.SORT_KEY;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.OrderUse;
import dev.halley.serde.SortKey;
import dev.halley.serde.SortOperators;
import dev.halley.serdes.Ties;
import java.util.List;
import org.apache.spark.sql.execution.SortExec;

/** Sorts each partition. */
@Serde(of = SortExec.class)
@AcceptsTypes(CARRIED)
abstract class SortSerde extends RowOperatorSerdes.Fused<SortExec> {
  @Extracts
  @AcceptsTypes(value = ORDERED, kernel = SORT_KEY)
  static Input<List<SortKey>> keys(SortExec sort) {
    return Inputs.sortKeys(sort.sortOrder());
  }

  Operator convert(List<SortKey> keys) {
    return SortOperators.sort(keys);
  }

  @Override
  public OrderUse useOfOrder(SortExec node, int child) {
    return Ties.canBeToldApart(node.sortOrder(), node.outputSet(), node.child())
        ? OrderUse.PASSES_ON
        : OrderUse.IGNORES;
  }
}
