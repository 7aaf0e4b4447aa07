package dev.halley.planner;

import static com.google.common.collect.Iterables.getLast;
import static com.google.common.collect.Iterables.getOnlyElement;
import static com.google.common.truth.Truth.assertThat;

import dev.halley.engine.NativeLibrary;
import dev.halley.kernels.Kernels;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.SerdeKey;
import dev.halley.serde.SerdeRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.SecondsToTimestamp;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks at start-up. Halley's own serdes, under another name, stand in for an outside jar. */
class RegistryTest {
  private static final SerdeJar OWN = loadOwn();
  private static final SerdeJar OUTSIDE =
      new SerdeJar("com.example", "older", OWN.serdes(), Map.of());
  private static final KernelManifest LIBRARY = new KernelManifest(NativeLibrary.manifest());
  private static final Expression NODE =
      new SecondsToTimestamp(new Literal(1, DataTypes.IntegerType));

  @Test
  void ourSerdesRunOnlyOnTheLibraryThatTheyWereBuiltWith() {
    assertThat(new Registry(List.of(OWN), LIBRARY).problem()).isEmpty();

    KernelManifest other =
        new KernelManifest(NativeLibrary.manifest().replace(Kernels.FINGERPRINT, "f00d"));
    assertThat(new Registry(List.of(OWN), other).problem().orElseThrow())
        .endsWith(Kernels.FINGERPRINT + ", but its jar holds f00d");
    assertThat(new Registry(List.of(OUTSIDE), LIBRARY).problem()).isPresent();
  }

  @Test
  void anOutsideJarRunsOnAnyLibraryThatHasItsRows() {
    assertThat(OUTSIDE.mismatch(LIBRARY)).isEmpty();
    assertThat(new Registry(List.of(OUTSIDE), LIBRARY).function(NODE)).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          seconds_to_timestamp | seconds_to_timestamp | renamed
          seconds_to_timestamp | "double"             | "binary"
          make_date            | "ansi"               | "try"
          coalesce             | "map"                | "array"
          """)
  void anOutsideJarIsDisabledWhenARowIsMissingOrNarrower(String kernel, String from, String to) {
    StringBuilder manifest = new StringBuilder();
    for (String line : NativeLibrary.manifest().lines().toList()) {
      manifest.append(line.contains("\"name\":\"" + kernel + "\"") ? line.replace(from, to) : line);
    }
    Registry registry = new Registry(List.of(OUTSIDE), new KernelManifest(manifest.toString()));

    assertThat(registry.function(NODE)).isEmpty();
    Reason reason = getLast(registry.whyNoSerde(NODE));
    assertThat(reason.code()).isEqualTo(Reason.Code.DISABLED);
    assertThat(reason.message())
        .contains("the Halley add-on com.example needs the native function " + kernel + "(");
  }

  @Test
  void theFirstClaimOnAKeyHolds() {
    NodeSerde<?, ?> ours = new Registry(List.of(OWN), LIBRARY).function(NODE).orElseThrow();
    SerdeJar again = loadOwn();
    SerdeJar rival = new SerdeJar("com.example", again.fingerprint(), again.serdes(), Map.of());
    assertThat(new Registry(List.of(OWN, rival), LIBRARY).function(NODE).orElseThrow())
        .isSameInstanceAs(ours);
  }

  @Test
  void aJarThatCannotLoadLeavesTheOthersAlone(@TempDir Path jar) throws IOException {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(services.resolve(SerdeRegistry.class.getName()), "com.example.Missing\n");
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader())) {
      assertThat(SerdeJar.findAll(loader).stream().map(SerdeJar::name).toList())
          .containsExactly(
              OWN.name(),
              "dev.halley.serdes.v40",
              "dev.halley.serdes.delta",
              "dev.halley.serdes.iceberg");
    }
  }

  @Test
  void withoutTheirLibrariesTheTableFormatsHaveNoSerdesAndNoComplaints() {
    List<SerdeJar> formats =
        SerdeJar.findAll(getClass().getClassLoader()).stream()
            .filter(jar -> jar.name().matches(".*(delta|iceberg)"))
            .toList();
    assertThat(formats).hasSize(2);
    for (SerdeJar format : formats) {
      assertThat(format.serdes()).isEmpty();
      assertThat(format.failures()).isEmpty();
    }
  }

  @Test
  void aSerdeWithANativeRouteReplacesOneWithout() {
    SerdeKey udf = new SerdeKey(ScalaUDF.class.getName(), "", "");
    NodeSerde<?, ?> real = jarOf(entry(udf.nodeClass(), "")).serdes().get(0);
    Registry registry =
        new Registry(
            List.of(OWN, new SerdeJar("com.example", OWN.fingerprint(), List.of(real), Map.of())),
            LIBRARY);
    assertThat(registry.functions().stream().filter(each -> each.key().equals(udf)).toList())
        .containsExactly(real);
  }

  @Test
  void serdesLoadOneByOne() {
    String node = NODE.getClass().getName();
    SerdeJar jar =
        jarOf(
            new SerdeRegistry.Entry("absent.Serde", "Idle", "absent.Node", "", ""),
            entry(node, "absent.Library"),
            new SerdeRegistry.Entry("absent.Serde", "Broken", node, "", ""),
            entry(Literal.class.getName(), ""));
    assertThat(jar.serdes()).hasSize(1);
    assertThat(jar.failures().keySet()).containsExactly(node);
    assertThat(getLast(new Registry(List.of(jar), LIBRARY).whyNoSerde(NODE)).message())
        .contains("for Broken could not be loaded");
  }

  @Test
  void aJarOfAnotherReleaseIsToldToRebuild() {
    SerdeJar jar =
        SerdeJar.of(
            registry(
                () -> {
                  throw new AbstractMethodError();
                }));
    assertThat(
            String.valueOf(getLast(new Registry(List.of(jar), LIBRARY).whyNoSerde(NODE)).remedy()))
        .contains("rebuild that jar");
  }

  @Test
  void anUnknownFunctionNamesItsJarAndPromisesNoRemedy() {
    Reason reason = getOnlyElement(new Registry(List.of(), LIBRARY).whyNoSerde(NODE));
    assertThat(reason.message())
        .startsWith(
            "timestamp_seconds: Halley does not know this function, which comes from spark-");
    assertThat(reason.remedy()).isNull();
  }

  private static SerdeJar loadOwn() {
    return SerdeJar.findAll(RegistryTest.class.getClassLoader()).stream()
        .filter(jar -> jar.name().equals("dev.halley.serdes"))
        .findFirst()
        .orElseThrow();
  }

  /** Halley's serde for the node of these tests, under another key. */
  private static SerdeRegistry.Entry entry(String nodeClass, String target) {
    Class<?> serde = Registry.get().function(NODE).orElseThrow().getClass();
    return new SerdeRegistry.Entry(serde.getName(), "Other", nodeClass, target, "");
  }

  private static SerdeJar jarOf(SerdeRegistry.Entry... entries) {
    return SerdeJar.of(registry(() -> List.of(entries)));
  }

  private static SerdeRegistry registry(Supplier<List<SerdeRegistry.Entry>> entries) {
    return new SerdeRegistry() {
      @Override
      public List<Entry> entries() {
        return entries.get();
      }

      @Override
      public String manifestFingerprint() {
        return OWN.fingerprint();
      }
    };
  }
}
