package dev.halley.processor.facts;

import java.util.List;
import java.util.Set;

/**
 * What a method's body does, as far as the proofs of the serdes that use it need to know.
 *
 * @param parameters their names, which a class file may lack
 * @param used the positions of those that it uses, other than by handing them to a helper
 * @param branches whether some of its code may not run
 */
public record MethodFacts(
    List<String> parameters,
    Set<Integer> used,
    boolean branches,
    List<Read> reads,
    List<HelperCall> helpers,
    List<KernelSite> kernels) {

  /**
   * A field or method of a parameter.
   *
   * @param member its name, or {@link #child} for one of the node's children
   */
  public record Read(int parameter, String member) {
    public static final String LAST_CHILD = "#last";

    public static String child(int position) {
      return "#" + position;
    }
  }

  /**
   * A use of a method outside the JDK, Spark and Halley's API.
   *
   * @param method see {@link MethodIds}
   * @param mustBeTotal whether a total caller relies on the method's being total too
   */
  public record HelperCall(
      String method, Value receiver, List<Value> arguments, boolean mustBeTotal) {}

  /**
   * A use of {@code Exprs.call}.
   *
   * @param kernels those that it may name
   * @param operands a list
   */
  public record KernelSite(List<String> kernels, Value mode, Value operands) {}
}
