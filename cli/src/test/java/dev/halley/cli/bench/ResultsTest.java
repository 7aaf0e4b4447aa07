package dev.halley.cli.bench;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
  private final Results results =
      new Results(List.of(Engine.COMET, Engine.HALLEY), List.of("q1", "q2", "q3"));

  private void add(Engine engine, String query, double... times) {
    for (double time : times) {
      results.addTime(engine, query, time);
    }
  }

  @Test
  void ratiosComeFromMediansAndAWrongAnswerLeavesEveryTotal() {
    add(Engine.COMET, "q1", 4, 9, 3);
    add(Engine.HALLEY, "q1", 2, 1, 3);
    add(Engine.COMET, "q2", 2, 2, 2);
    add(Engine.HALLEY, "q2", 1, 1, 1);
    add(Engine.COMET, "q3", 50, 50, 50);
    add(Engine.HALLEY, "q3", 1, 1, 1);
    results.addProblem(Engine.HALLEY, "q3", "a row is missing");
    String text = results.toString();
    assertThat(text).containsMatch("q1 +4.000 +2.000 +2.00x +1.00-9.00");
    assertThat(text).containsMatch("Total +6.000 +3.000 +2.00x +1.25-5.50");
    assertThat(text).containsMatch("Geometric mean +2.828 +1.414 +2.00x +1.41-4.24");
    assertThat(text).contains("Left out: q3 on Halley: a row is missing");
    assertThat(text).doesNotContain("Every answer");
    assertThat(Chart.svg("title", results)).contains("6.0 s in total");
  }
}
