package dev.halley.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the layers that docs/architecture.md describes. */
class LayersTest {
  /** From the bottom up. */
  private static final List<String> LAYERS =
      List.of(
          "annotations",
          "version",
          "types",
          "serde",
          "arrow",
          "engine",
          "exec",
          "planner",
          "report",
          "ui",
          "testkit");

  private static final JavaClasses HALLEY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(place -> !place.contains("/shaded/") && !place.contains("/proto/"))
          .importPackages("dev.halley");

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(HALLEY);
  }

  @Test
  void aLayerUsesOnlyThoseBelowIt() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
          .check(HALLEY);
    }
  }

  @Test
  void serdesAndThePlannerMeetOnlyInTheRegistry() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.halley.serdes..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.halley.serdes..")
        .check(HALLEY);
    noClasses()
        .that()
        .resideInAPackage("dev.halley.serdes..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf("planner"), LAYERS.size())))
        .check(HALLEY);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.halley." + layer + "..").toArray(String[]::new);
  }
}
