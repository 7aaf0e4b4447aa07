package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.serde.Setting;
import dev.halley.serde.Settings;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static final Path PAGE = Path.of("../../docs/settings.md");
  private static final String QUERY = "SELECT id + 1 FROM range(3)";

  @Test
  void aMistypedKeyGetsOneWarningWithTheNearestRealOne() {
    try (Differential sql = Differential.open();
        LogLines log = new LogLines()) {
      sql.set("spark.halley.dispacher.enabled", false)
          .set("spark.halley.expression.add.enabled", false)
          .set("spark.halley.expression.Multiply.enabled", false);
      sql.check(QUERY, Route.NATIVE);
      assertThat(log.lines())
          .containsExactly(
              "spark.halley.dispacher.enabled is not a setting, and has no effect. Did you mean spark.halley.dispatcher.enabled?",
              "spark.halley.expression.add.enabled is not a setting, and has no effect. Did you mean spark.halley.expression.Add.enabled?");
    }
  }

  @Test
  void aBadValueIsRefusedWhereItIsSet() {
    try (Differential sql = Differential.open()) {
      Exception error =
          assertThrows(Exception.class, () -> sql.run("SET spark.halley.batchSize=many"));
      assertThat(error).hasMessageThat().contains("spark.halley.batchSize must be a whole number");
      sql.check(QUERY, Route.NATIVE);
    }
  }

  @Test
  void aBadValueForOneSerdeFailsTheNextQueryUntilItIsCorrected() {
    try (Differential sql = Differential.open()) {
      sql.run("SET spark.halley.expression.Subtract.enabled=nope");
      Exception error = assertThrows(Exception.class, () -> sql.spark().sql(QUERY));
      assertThat(error)
          .hasMessageThat()
          .contains("spark.halley.expression.Subtract.enabled must be true or false");
      sql.run("SET spark.halley.expression.Subtract.enabled=true").check(QUERY, Route.NATIVE);
    }
  }

  @Test
  void theManualListsEverySetting() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
            <!-- Generated from Settings.java. To rewrite it, run the tests with -Dhalley.regenerate=true. -->
            # Settings

            `spark.plugins=dev.halley.HalleyPlugin` turns Halley on. The settings below are optional. Set them
            like any of Spark's: with `--conf`, `spark.conf.set` or `SET`.

            A mistyped key gets a warning in the driver's log with the nearest real one, and a bad value gets an
            error that names the key. `<Class>` is the simple name of a Catalyst class, such as `Add` or
            `SortExec`; `bin/halley support FUNCTION` shows a function's.

            | Key | Default | Values | Meaning |
            |---|---|---|---|
            """);
    for (Setting<?> setting : Settings.all()) {
      page.append(
          "| `%s` | `%s` | %s | %s |\n"
              .formatted(setting.key(), setting.defaultValue(), setting.expected(), setting.doc()));
    }
    if (Boolean.getBoolean("halley.regenerate")) {
      Files.writeString(PAGE, page);
    }
    assertWithMessage("docs/settings.md is stale; run this test with -Dhalley.regenerate=true")
        .that(Files.readString(PAGE))
        .isEqualTo(page.toString());
  }
}
