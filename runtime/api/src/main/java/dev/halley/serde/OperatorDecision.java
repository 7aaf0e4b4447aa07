package dev.halley.serde;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;

/** The {@link Decision} on an operator. */
public final class OperatorDecision extends Decision<Operator> {
  private final SparkPlan node;

  public OperatorDecision(PlanSerde<?> serde, SparkPlan node) {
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
   * The verdict on a node that nothing refused.
   *
   * @param inputs what the extractors named
   */
  public SupportLevel<Operator> accept(Function<Converted, Operator> convert, Input<?>... inputs) {
    List<Input<?>> named = List.of(inputs);
    return verdict(named, values -> convert.apply(new Converted(List.of(), named, values)));
  }
}
