package dev.halley.serde.internal;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.halley.serde.Input;
import dev.halley.serde.Operator;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;

/** The {@link SupportCheck} on an operator. */
public final class OperatorCheck extends SupportCheck<Operator> {
  private final SparkPlan node;

  public OperatorCheck(PlanSerde<?> serde, SparkPlan node) {
    super(serde, node, Settings.OPERATOR_INCOMPATIBLE);
    this.node = node;
  }

  /** Checks the types of the columns that enter and leave. */
  public void checkColumns() {
    List<Attribute> columns = new ArrayList<>();
    asJava(node.children()).forEach(child -> columns.addAll(asJava(child.output())));
    columns.addAll(asJava(node.output()));
    checkEach(
        columns.stream()
            .map(each -> new Operand("column " + each.name(), each.dataType()))
            .toList(),
        declarations.overloads(),
        "");
  }

  /**
   * The level of a node that nothing refused.
   *
   * @param inputs what the extractors named
   */
  public SupportLevel<Operator> accept(Function<Converted, Operator> convert, Input<?>... inputs) {
    List<Input<?>> named = List.of(inputs);
    return level(named, values -> convert.apply(new Converted(List.of(), named, values)));
  }
}
