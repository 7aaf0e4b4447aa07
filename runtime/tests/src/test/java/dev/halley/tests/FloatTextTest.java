package dev.halley.tests;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the numbers that the kernels print themselves, and their neighbours, against the JVM. */
class FloatTextTest {
  private final Differential sql = Differential.open();

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void everyPowerOfTwo() {
    sql.check(
        "SELECT string(pow(2, id)), string(float(pow(2, id))) FROM range(-1075, 1025)",
        Route.NATIVE);
  }

  @Test
  void doublesOfEveryLength() {
    checkDoubles(300_000);
  }

  @Test
  @Tag("slow")
  void manyMoreDoubles() {
    checkDoubles(30_000_000);
  }

  @Test
  @Tag("slow")
  void everyFloatOfUpToSixDigits() {
    sql.check(
        "SELECT id div 900000, sum(hash(string(float((100000 + id % 900000) || 'e' || (id div 900000 - 9))))) FROM range(12 * 900000) GROUP BY 1",
        Route.NATIVE);
  }

  private void checkDoubles(int count) {
    sql.check(
        "SELECT id % 17, sum(hash(string(double(left(string(xxhash64(id)), int(id % 17) + 2) || 'e' || (id % 47 - 30))))) FROM range("
            + count
            + ") GROUP BY 1",
        Route.NATIVE);
  }
}
