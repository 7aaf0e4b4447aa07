package com.example;

import java.util.stream.IntStream;
import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;

/** How many characters must be added, dropped or changed to make one name of another. */
public final class Typos implements UDF2<@Nullable String, @Nullable String, @Nullable Integer> {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable Integer call(@Nullable String from, @Nullable String to) {
    if (from == null || to == null) {
      return null;
    }
    int[] target = to.codePoints().toArray();
    int[] costs = IntStream.rangeClosed(0, target.length).toArray();
    for (int character : from.codePoints().toArray()) {
      int diagonal = costs[0]++;
      for (int i = 0; i < target.length; i++) {
        int changed = diagonal + (character == target[i] ? 0 : 1);
        diagonal = costs[i + 1];
        costs[i + 1] = Math.min(changed, Math.min(costs[i], diagonal) + 1);
      }
    }
    return costs[target.length];
  }
}
