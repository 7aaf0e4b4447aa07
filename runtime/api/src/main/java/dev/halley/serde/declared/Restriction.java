package dev.halley.serde.declared;

import dev.halley.annotations.SqlType;
import java.util.Set;

/**
 * One {@code @Unsupported}, {@code @Requires} or {@code @Incompatible}.
 *
 * @param refuses false when the input runs under {@code allowIncompatible}
 * @param types the argument types that it is about; empty for all
 * @param method the predicate or extractor on which it stands, or empty for the serde itself
 * @param remedy the setting that lifts it, as {@code key=value}, or empty
 * @param advice what else lifts it, in words, or empty
 */
public record Restriction(
    boolean refuses,
    String reason,
    Set<SqlType> types,
    String method,
    String remedy,
    String advice) {

  public static Restriction unsupported(String reason) {
    return new Restriction(true, reason, Set.of(), "", "", "");
  }

  public static Restriction incompatible(String reason) {
    return new Restriction(false, reason, Set.of(), "", "", "");
  }

  public Restriction forTypes(SqlType... only) {
    return new Restriction(refuses, reason, Tokens.of(only), method, remedy, advice);
  }

  public Restriction on(String name) {
    return new Restriction(refuses, reason, types, name, remedy, advice);
  }

  public Restriction liftedBy(String setting) {
    return new Restriction(refuses, reason, types, method, setting, advice);
  }

  public Restriction advising(String text) {
    return new Restriction(refuses, reason, types, method, remedy, text);
  }
}
