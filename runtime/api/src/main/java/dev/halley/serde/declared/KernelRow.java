package dev.halley.serde.declared;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A row of the kernel manifest.
 *
 * @param signature such as {@code (T, constant int, [T]...) -> T}
 * @param bounds the types that each variable of the signature may stand for
 */
public record KernelRow(
    String kernel, String signature, Set<EvalMode> modes, Map<String, Set<SqlType>> bounds) {

  public static KernelRow of(String kernel, String signature, EvalMode... modes) {
    return new KernelRow(kernel, signature, Tokens.of(modes), Map.of());
  }

  public KernelRow where(String variable, SqlType... bound) {
    Map<String, Set<SqlType>> more = new TreeMap<>(bounds);
    more.put(variable, Tokens.of(bound));
    return new KernelRow(kernel, signature, modes, Collections.unmodifiableMap(more));
  }

  /** Whether this row takes every call that {@code older} took. Later releases may widen a row. */
  public boolean covers(KernelRow older) {
    return kernel.equals(older.kernel)
        && signature.equals(older.signature)
        && modes.containsAll(older.modes)
        && older.bounds.entrySet().stream()
            .allMatch(
                old -> bounds.getOrDefault(old.getKey(), Set.of()).containsAll(old.getValue()));
  }
}
