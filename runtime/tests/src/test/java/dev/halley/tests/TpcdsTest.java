package dev.halley.tests;

import dev.halley.testkit.tpc.Tpc;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class TpcdsTest {
  @TestFactory
  Stream<DynamicTest> everyQueryGivesSparksAnswerWithNoSparkOperator() {
    return TpcQueries.tests(Tpc.DS);
  }
}
