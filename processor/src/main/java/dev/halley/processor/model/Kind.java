package dev.halley.processor.model;

/** The class that a serde extends. */
public enum Kind {
  EXPRESSION("ExpressionSerde", "scalar"),
  AGGREGATE("AggregateSerde", "aggregate"),
  WINDOW("WindowSerde", "window"),
  GENERATOR("GeneratorSerde", "generator"),
  OPERATOR("OperatorSerde", "scalar"),
  SINK("SinkSerde", "scalar");

  private final String baseClass;
  private final String kernelKind;

  Kind(String baseClass, String kernelKind) {
    this.baseClass = baseClass;
    this.kernelKind = kernelKind;
  }

  public String baseClass() {
    return Api.PACKAGE + "." + baseClass;
  }

  /** The manifest's word for the kernels that such a serde calls. */
  public String kernelKind() {
    return kernelKind;
  }

  public boolean isFunction() {
    return this != OPERATOR && this != SINK;
  }

  /** The class that {@code convert} returns. */
  public String wireForm() {
    return isFunction() ? Api.EXPR : Api.OPERATOR;
  }
}
