package dev.halley.planner;

import static com.google.common.collect.Iterables.getOnlyElement;
import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import dev.halley.lakes.Lakes;
import dev.halley.serde.Reason;
import dev.halley.testkit.LocalSpark;
import java.io.File;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.constraints.DeltaInvariantCheckerExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.hive.execution.HiveTableScanExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objenesis.ObjenesisStd;
import scala.Option;

/** It is among these tests because they have Hive's and Delta's jars. */
@ExtendWith(Lakes.class)
class SparkOperatorsTest {
  @Test
  void everyOperatorOfSparkRunsNativelyOrHasItsOwnReason() throws Exception {
    List<Class<?>> operators = operatorsBeside(SparkPlan.class);
    operators.addAll(operatorsBeside(HiveTableScanExec.class));
    assertThat(operators.size()).isGreaterThan(120);
    List<String> unexplained = new ArrayList<>();
    for (Class<?> type : operators) {
      boolean isClaimed =
          Registry.get().operators().stream()
              .anyMatch(
                  serde ->
                      serde.key().specificity() == 0
                          && serde.key().nodeClass().equals(type.getName()));
      SparkPlan operator = blank(type);
      if (!isClaimed
          && !PlanNodes.isPlumbing(operator)
          && SparkOperators.reasonFor(operator).isEmpty()) {
        unexplained.add(type.getName());
      }
    }
    assertWithMessage("operators that spark-operators.txt lacks").that(unexplained).isEmpty();
  }

  @Test
  void anotherLibrarysOperatorNamesItsJar() {
    Reason reason =
        getOnlyElement(Registry.get().whyNoSerde(blank(DeltaInvariantCheckerExec.class)));
    assertThat(reason.detail())
        .startsWith("Halley does not know this operator, which comes from delta-spark");
    assertThat(reason.remedy()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET, spark.sql.hive.convertMetastoreParquet",
    "TEXTFILE, copy it to a Parquet table"
  })
  void onlyAHiveTableOfParquetIsToldToConvert(String format, String remedy) throws Exception {
    SparkSession spark = (SparkSession) LocalSpark.shared().newSession();
    // Without a metastore, the statement is analyzed as far as the table's description.
    LogicalPlan create =
        spark
            .sessionState()
            .analyzer()
            .execute(
                spark
                    .sessionState()
                    .sqlParser()
                    .parsePlan("CREATE TABLE h (n INT) STORED AS " + format));
    CatalogTable table = (CatalogTable) create.productElement(0);
    var relation =
        new HiveTableRelation(
            table,
            DataTypeUtils.toAttributes(table.dataSchema()),
            Scala.seq(List.of()),
            Option.empty(),
            Option.empty());
    var scan = new HiveTableScanExec(Scala.seq(List.of()), relation, Scala.seq(List.of()), spark);
    Reason reason = getOnlyElement(Registry.get().whyNoSerde(scan));
    assertThat(reason.subject()).isEqualTo("a Hive table");
    assertThat(String.valueOf(reason.remedy())).contains(remedy);
  }

  /** An instance whose fields are all null. */
  private static SparkPlan blank(Class<?> type) {
    return (SparkPlan) new ObjenesisStd().newInstance(type);
  }

  private static List<Class<?>> operatorsBeside(Class<?> member) throws Exception {
    List<Class<?>> operators = new ArrayList<>();
    try (JarFile jar =
        new JarFile(new File(member.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
      for (String entry :
          jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")).toList()) {
        try {
          Class<?> type =
              Class.forName(
                  entry.replace(".class", "").replace('/', '.'), false, member.getClassLoader());
          if (SparkPlan.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
            operators.add(type);
          }
        } catch (NoClassDefFoundError extendsAClassOfHive) {
          // An operator extends only Spark's own classes.
        }
      }
    }
    return operators;
  }
}
