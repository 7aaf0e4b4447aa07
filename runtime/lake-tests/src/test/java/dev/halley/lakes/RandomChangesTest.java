package dev.halley.lakes;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes one table on Spark and its twin on Halley. -Dhalley.seed picks other changes. */
@ExtendWith(Lakes.class)
class RandomChangesTest {
  private static final long SEED = Long.getLong("halley.seed", 1);

  enum Format {
    DELTA_BY_NAME("delta", "delta.enableDeletionVectors=true, delta.columnMapping.mode='name'"),
    DELTA_BY_ID("delta", "delta.enableDeletionVectors=false, delta.columnMapping.mode='id'"),
    ICEBERG_COPIES("iceberg", "'format-version'=2"),
    ICEBERG_POSITIONS("iceberg", "'format-version'=2" + mergeOnRead()),
    ICEBERG_VECTORS("iceberg", "'format-version'=3" + mergeOnRead());

    private final String provider;
    private final String properties;

    Format(String provider, String properties) {
      this.provider = provider;
      this.properties =
          properties
              + (provider.equals("delta")
                  ? ", delta.enableTypeWidening=true"
                  : ", 'write.parquet.row-group-size-bytes'=2000");
    }

    private static String mergeOnRead() {
      return ", write.delete.mode='merge-on-read', write.update.mode='merge-on-read', write.merge.mode='merge-on-read'";
    }
  }

  @Test
  void aFewChanges() {
    change(Format.ICEBERG_POSITIONS, 5);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void manyChanges(Format format) {
    change(format, Integer.getInteger("halley.steps", 14));
  }

  private static void change(Format format, int steps) {
    boolean isIceberg = format.provider.equals("iceberg");
    if (isIceberg) {
      Lakes.assumeIceberg();
    }
    String twin = (isIceberg ? "ice.db." : "") + format + steps;
    String original = twin + "_on_spark";
    Changes changes = new Changes(SEED * 100 + format.name().hashCode());
    List<String> history = new ArrayList<>();
    try (Differential sql = Differential.open()) {
      sql.set("parquet.block.size", 2000);
      for (String table : List.of(original, twin)) {
        sql.run(changes.create(table, format.provider, format.properties));
      }
      for (int step = 0; step < steps; step++) {
        String change = changes.next();
        history.add(change);
        Answer expected = sql.answerOfSpark(change.replace(Changes.TABLE, original));
        Outcome changed = sql.write(change.replace(Changes.TABLE, twin), expected);
        changed.assertAgrees().assertSucceeded();
        if (change.startsWith("INSERT")) {
          changed.assertRoute(Route.ACCELERATED);
        }
        assertThat(Engines.withoutHalley(sql.spark(), () -> difference(sql, original, twin)))
            .isEmpty();
        assertThat(Scans.handedOver(sql.check("SELECT * FROM " + twin, Route.NATIVE))).isEqualTo(0);
        sql.check("SELECT * FROM " + twin + " WHERE " + changes.condition(), Route.NATIVE);
      }
    } catch (AssertionError | Exception e) {
      throw new AssertionError("With seed " + SEED + ", after\n" + String.join(";\n", history), e);
    }
  }

  private static Optional<String> difference(Differential sql, String original, String twin) {
    Dataset<?> expected = sql.spark().table(original);
    return Comparison.difference(
        expected, Answer.of(expected), Answer.of(sql.spark().table(twin)), 0);
  }
}
