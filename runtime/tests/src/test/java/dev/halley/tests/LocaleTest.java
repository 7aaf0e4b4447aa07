package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.report.Report;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Case follows the locale of the JVM that runs the task, which need not be the one that planned it.
 */
class LocaleTest {
  private static final String QUERY =
      "SELECT upper(s), lower(s), initcap(s), upper(lower(s)) FROM t WHERE s ILIKE '%é%' OR s ILIKE 'i%'";

  @ParameterizedTest
  @ValueSource(strings = {"tr", "lt", "el"})
  void aPlanFromAnotherLocaleGivesSparksCase(String language) {
    Locale original = Locale.getDefault();
    try (Differential sql = Differential.open().set("spark.sql.adaptive.enabled", false)) {
      sql.run(
          "CREATE TABLE t USING parquet AS VALUES ('iéI'), ('Iı'), ('éÌ'), ('éά'), (NULL) AS v(s)");
      Answer inRootLocale = sql.check(QUERY, Route.NATIVE).actual();
      Dataset<?> planned = sql.spark().sql(QUERY);
      assertThat(Report.of(planned).dispatched()).isEmpty();

      Locale.setDefault(Locale.forLanguageTag(language));
      try {
        Answer inThisLocale = sql.check(QUERY, Route.dispatched("locale")).expected();
        assertThat(inThisLocale).isNotEqualTo(inRootLocale);
        assertThat(Answer.of(planned)).isEqualTo(inThisLocale);
      } finally {
        Locale.setDefault(original);
      }
    }
  }
}
