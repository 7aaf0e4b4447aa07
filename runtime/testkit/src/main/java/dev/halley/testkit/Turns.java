package dev.halley.testkit;

import com.google.common.math.Quantiles;
import java.util.Locale;

/** The median seconds of two pieces of work that took turns, for a benchmark. */
public record Turns(double first, double second) {
  private static final int WARM_UP = 3;

  public static Turns take(int rounds, Runnable first, Runnable second) {
    double[] firsts = new double[rounds];
    double[] seconds = new double[rounds];
    for (int round = -WARM_UP; round < rounds; round++) {
      firsts[Math.max(0, round)] = time(first);
      seconds[Math.max(0, round)] = time(second);
    }
    return new Turns(Quantiles.median().compute(firsts), Quantiles.median().compute(seconds));
  }

  private static double time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%.3f s and %.3f s, a ratio of %.2f", first, second, first / second);
  }
}
