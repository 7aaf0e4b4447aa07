package dev.halley.testkit.fuzz;

import java.util.Collection;
import java.util.List;
import java.util.Random;

/** The one source of chance in a run, so that a seed repeats it. */
final class Dice extends Random {
  private static final long serialVersionUID = 1;

  Dice(long seed) {
    super(seed);
  }

  boolean oneIn(int times) {
    return nextInt(times) == 0;
  }

  <T> T pick(Collection<T> choices) {
    return (choices instanceof List<T> list ? list : List.copyOf(choices))
        .get(nextInt(choices.size()));
  }

  long pick(long... choices) {
    return choices[nextInt(choices.length)];
  }

  /** A number from {@code -limit} to {@code limit}. */
  long within(long limit) {
    return nextLong(-limit, limit + 1);
  }
}
