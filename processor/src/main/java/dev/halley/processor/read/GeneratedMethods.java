package dev.halley.processor.read;

import java.util.Map;
import javax.lang.model.element.ExecutableElement;

/** The methods that only the processor may write. */
public final class GeneratedMethods {
  private static final Map<String, Integer> ARITIES =
      Map.of(
          "key", 0,
          "getClassName", 0,
          "declarations", 0,
          "noDispatchReason", 0,
          "dispatchObstacle", 2,
          "getSupportLevel", 2);

  private GeneratedMethods() {}

  public static boolean includes(ExecutableElement method) {
    int arity = ARITIES.getOrDefault(method.getSimpleName().toString(), -1);
    return arity == method.getParameters().size();
  }
}
