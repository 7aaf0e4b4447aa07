package dev.halley.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import dev.halley.processor.table.DispatcherTable;
import dev.halley.processor.table.Manifest;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.SerdeKey;
import dev.halley.serde.SerdeRegistry;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedSourceVersion;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.apache.spark.sql.internal.SQLConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.jdk.javaapi.CollectionConverters;

/** How the processor behaves as part of a build: tables, jars, rounds and other compilers. */
class BuildTest {
  private static final JavaFileObject LENGTH = length("\"length\"", "ExpressionSerde<Length>");

  @TempDir Path folder;

  /** Longer than a line, with all that would be a place to break outside a literal. */
  private static final String WRAPPABLE = "a, b = f().g -> c; ".repeat(12);

  private static JavaFileObject length(String kernel, String parent) {
    return Javac.source(
        "p.LengthSerde",
        """
        @Serde(of = Length.class, kernel = %s) @AcceptsTypes(STRING) @CodegenDispatchFallback
        abstract class LengthSerde extends %s {}
        """
            .formatted(kernel, parent));
  }

  private Compilation withManifest(UnaryOperator<String> edit) throws IOException {
    Path manifest = folder.resolve(Manifest.PATH);
    Files.createDirectories(manifest.getParent());
    Files.writeString(manifest, edit.apply(Files.readString(Javac.TABLES.resolve(Manifest.PATH))));
    return Javac.with(List.of(folder, Javac.TABLES), new HalleyProcessor()).compile(LENGTH);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1         | "format": 2           | has format 2
          "kernels": [        | "kernels": [[}        | is not JSON
          "result": "int"     | "outcome": "int"      | `result` is missing
          "type": "string"    | "type": "text"        | `text` is not a type
          "type": "string"    | "type": "any"         | gives `length` an open signature
          "type": "string"    | "type": "U"           | gives `length` an open signature
          ["int", "string"]   | []                    | gives `contains` an open signature
          """)
  void aBadManifestStopsTheBuild(String from, String to, String message) throws IOException {
    Compilation result = withManifest(json -> json.replace(from, to));
    assertThat(result).hadErrorCount(1);
    assertThat(result).hadErrorContaining("[HALLEY022]").inFile(LENGTH).onLine(2);
    assertThat(result).hadErrorContaining(message);
  }

  @Test
  void aMissingTableStopsTheBuild() throws IOException {
    assertThat(Javac.with(List.of(), new HalleyProcessor()).compile(LENGTH))
        .hadErrorContaining(Manifest.PATH + " is not on the class path");
    withManifest(json -> json);
    assertThat(Javac.with(List.of(folder), new HalleyProcessor()).compile(LENGTH))
        .hadErrorContaining(DispatcherTable.PATH + " is not on the class path");
  }

  @Test
  void aWiderKernelIsAWarningUnlessThereIsAReason() {
    String serde =
        """
        @Serde(of = BitwiseNot.class, kernel = "negate" %s) @AcceptsTypes(INT) @CodegenDispatchFallback %s
        abstract class Narrow extends ExpressionSerde<BitwiseNot> {}
        """;
    JavaFileObject silent = Javac.source("p.Narrow", serde.formatted("", ""));
    Compilation result = Javac.compile(silent);
    assertThat(result).succeeded();
    assertThat(result).hadWarningCount(1);
    assertThat(result).hadWarningContaining("[HALLEY021]").inFile(silent).onLine(1);
    assertThat(result).hadWarningContaining("(long) -> long");
    for (String explained :
        List.of(
            serde.formatted(", narrowerBecause = \"rare\"", ""),
            serde.formatted("", "@Unsupported(types = LONG, reason = \"rare\")"))) {
      assertThat(Javac.compile(Javac.source("p.Narrow", explained))).succeededWithoutWarnings();
    }
  }

  @Test
  void eachOfSparksSettingsIsARemedy() {
    StringBuilder remedies = new StringBuilder();
    for (var setting : CollectionConverters.asJava(new SQLConf().getAllDefinedConfs())) {
      remedies.append("@Unsupported(reason = \"off\", remedy = \"" + setting._1() + "=1\") ");
    }
    assertThat(
            Javac.compile(
                Javac.source(
                    "p.All",
                    remedies
                        + "@Serde(of = Abs.class) @CodegenDispatchFallback abstract class All extends ExpressionSerde<Abs> {}")))
        .succeeded();
  }

  @Test
  void theProofHoldsAcrossJars() throws IOException {
    JavaFileObject library =
        Javac.source(
            "lib.Base",
            """
            public abstract class Base extends ExpressionSerde<Expression> {
              @Total public static Expr helper(Expr x) { return x; }
              protected Expr convert(Expr x) { return x; }
            }
            """);
    JavaFileObject user =
        Javac.source(
            "p.User",
            """
            @Serde(of = BitwiseNot.class) @AcceptsTypes(INT) @CodegenDispatchFallback
            abstract class User extends lib.Base {
              @Total static Expr twice(Expr x) { return helper(x); }
            }
            """);
    Path proved = Javac.jar(Javac.compile(library), folder);
    assertThat(Javac.with(List.of(proved, Javac.TABLES), new HalleyProcessor()).compile(user))
        .succeededWithoutWarnings();

    Path unproved = Javac.jar(Javac.with(List.of()).compile(library), folder);
    Compilation result =
        Javac.with(List.of(unproved, Javac.TABLES), new HalleyProcessor()).compile(user);
    assertThat(result).hadErrorCount(2);
    assertThat(result).hadErrorContaining("inherited from Base").inFile(user).onLine(2);
    assertThat(result).hadErrorContaining("says @Total").inFile(user).onLine(3);
  }

  @Test
  void aRecordFromAJarMayCheckInItsAccessor() throws IOException {
    JavaFileObject record =
        Javac.source(
            "lib.Box", "public record Box(Expr x) { public Expr x() { throw new Error(); } }");
    JavaFileObject user =
        Javac.source(
            "p.User", "class User { @Total static Expr open(lib.Box box) { return box.x(); } }");
    Path jar = Javac.jar(Javac.compile(record), folder);
    Compilation result = Javac.with(List.of(jar), new HalleyProcessor()).compile(user);
    assertThat(result).hadErrorCount(1);
    assertThat(result).hadErrorContaining("[HALLEY004] open() uses Box.x()").inFile(user).onLine(1);
  }

  /** A build tool compiles a source again for as long as it has no class file. */
  @ParameterizedTest
  @CsvSource({"INT, null, HALLEY003", "SPATIAL, x, HALLEY012"})
  void aFailedBuildFailsAgain(String type, String value, String code) {
    JavaFileObject broken =
        Javac.source(
            "p.Broken",
            """
            @Serde(of = Abs.class) @AcceptsTypes(%s) @CodegenDispatchFallback
            abstract class Broken extends ExpressionSerde<Abs> { Expr convert(Expr x) { return %s; } }
            """
                .formatted(type, value));
    for (int run = 0; run < 2; run++) {
      assertThat(Javac.compileInto(folder, LENGTH, broken)).contains(code);
      assertThat(Files.exists(folder.resolve("p/Broken.class"))).isFalse();
    }
  }

  @Test
  void anAuthorsReasonStaysText() throws Exception {
    String reason = "\"); $L $$ %s */ \\u0022 \\ na\u00efve\n\ud83e\udd80\r\t\0001 " + WRAPPABLE;
    String literal =
        "\"\\\"); $L $$ %s */ \\\\u0022 \\\\ na\u00efve\\n\ud83e\udd80\\r\\t\\0001 "
            + WRAPPABLE
            + '"';
    JavaFileObject serde =
        Javac.source(
            "p.Odd",
            """
            @Serde(of = Abs.class) @Unsupported(reason = %1$s) @NoDispatch(reason = %1$s)
            abstract class Odd extends ExpressionSerde<Abs> {}
            """
                .formatted(literal));
    URL[] classes = {Javac.jar(Javac.compile(serde), folder).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      SerdeRegistry registry =
          ServiceLoader.load(SerdeRegistry.class, loader).findFirst().orElseThrow();
      ExpressionSerde<?> odd =
          (ExpressionSerde<?>)
              loader
                  .loadClass(registry.entries().get(0).serdeClass())
                  .getConstructor(String.class, SerdeKey.class)
                  .newInstance("Odd", null);
      assertThat(odd.declarations().restrictions().get(0).reason()).isEqualTo(reason);
      assertThat(odd.noDispatchReason()).hasValue(reason);
    }
  }

  @Test
  void anUnresolvedNameIsJavacsErrorAlone() {
    for (JavaFileObject source :
        List.of(
            length("Missing.NAME", "ExpressionSerde<Length>"), length("\"length\"", "Missing"))) {
      Compilation result = Javac.compile(source);
      assertThat(result).hadErrorCount(1);
      assertThat(result).hadErrorContaining("cannot find symbol");
    }
  }

  @Test
  void aSerdeWaitsForAClassThatAnotherProcessorWrites() {
    Compilation result =
        Javac.with(List.of(Javac.TABLES), new HalleyProcessor(), new WritesNames())
            .compile(length("Names.LENGTH", "ExpressionSerde<Length>"));
    assertThat(result).succeededWithoutWarnings();
    assertThat(result).generatedSourceFile("p.Halley_LengthSerde");
  }

  @Test
  void aSerdeThatWaitsGetsAFileApartFromItsNeighbours() {
    Compilation result =
        Javac.with(List.of(Javac.TABLES), new HalleyProcessor(), new WritesNames())
            .compile(
                Javac.source(
                    "p.Group",
                    """
                    class Group {
                      @Serde(of = Length.class, kernel = Names.LENGTH) @AcceptsTypes(STRING)
                      @CodegenDispatchFallback
                      abstract static class Late extends ExpressionSerde<Length> {}
                      @Serde(of = Abs.class) @CodegenDispatchFallback
                      abstract static class Early extends ExpressionSerde<Abs> {}
                    }
                    """));
    assertThat(result).succeededWithoutWarnings();
    assertThat(result).generatedFile(StandardLocation.CLASS_OUTPUT, "p/Halley_Group$Early.class");
    assertThat(result).generatedFile(StandardLocation.CLASS_OUTPUT, "p/Halley_Group_2$Late.class");
  }

  @Test
  void serdesOfOneClassShareAFileWhateverTheirNames() {
    Compilation result =
        Javac.compile(
            Javac.source(
                "p.Outer",
                """
                @Serde(of = Abs.class) @CodegenDispatchFallback
                abstract class Outer extends ExpressionSerde<Abs> {
                  interface Fields { int STRING = 0; }

                  @Serde(of = Length.class, kernel = "length") @AcceptsTypes(SqlType.STRING)
                  @CodegenDispatchFallback
                  abstract static class Declarations extends ExpressionSerde<Length> implements Fields {}

                  static class Deeper {
                    @Serde(of = Sin.class) @CodegenDispatchFallback
                    abstract static class Optional extends ExpressionSerde<Sin> {}
                  }
                }
                """));
    assertThat(result).succeededWithoutWarnings();
    assertThat(result.generatedSourceFiles().stream().map(JavaFileObject::getName))
        .containsExactly(
            "/SOURCE_OUTPUT/p/Halley_Outer.java", "/SOURCE_OUTPUT/p/HalleyRegistry_Outer.java");
  }

  @Test
  void aCompilerWithoutTheTreeApiStopsTheBuild() {
    Compilation result = Javac.with(List.of(Javac.TABLES), new Wrapped(true)).compile(LENGTH);
    assertThat(result).hadErrorCount(1);
    assertThat(result).hadErrorContaining("[HALLEY023]");
  }

  @Test
  void javacIsFoundBehindAnIdesWrapper() {
    assertThat(Javac.with(List.of(Javac.TABLES), new Wrapped(false)).compile(LENGTH))
        .succeededWithoutWarnings();
  }

  @Test
  void theOutputDoesNotDependOnTheOrderOfTheFiles() throws IOException {
    JavaFileObject other =
        Javac.source(
            "p.Other",
            "@Serde(of = Abs.class) @CodegenDispatchFallback"
                + " abstract class Other extends ExpressionSerde<Abs> {}");
    Compilation first = Javac.compile(LENGTH, other);
    assertThat(texts(Javac.compile(other, LENGTH))).containsExactlyElementsIn(texts(first));
    assertThat(first)
        .generatedFile(
            StandardLocation.CLASS_OUTPUT, "META-INF/services/dev.halley.serde.SerdeRegistry")
        .contentsAsString(UTF_8)
        .isEqualTo("p.HalleyRegistry_LengthSerde\n");
  }

  @Test
  void codecsGiveTheDispatchersTable() {
    Compilation result =
        Javac.with(List.of(), new HalleyProcessor())
            .compile(Javac.source("p.Codec", "@Dispatches({FLOATING, ARRAY}) class Codec {}"));
    assertThat(result).succeededWithoutWarnings();
    assertThat(result).generatedSourceFile("p.DispatcherTypes");
    assertThat(result)
        .generatedFile(StandardLocation.CLASS_OUTPUT, DispatcherTable.PATH)
        .contentsAsString(UTF_8)
        .isEqualTo("{\"format\":1,\"types\":[\"float\",\"double\",\"array\"]}\n");
  }

  private static List<String> texts(Compilation compilation) throws IOException {
    List<String> texts = new ArrayList<>();
    for (JavaFileObject file : compilation.generatedSourceFiles()) {
      texts.add(file.getCharContent(true).toString());
    }
    return texts;
  }

  @SupportedAnnotationTypes("*")
  @SupportedSourceVersion(SourceVersion.RELEASE_17)
  private static final class WritesNames extends AbstractProcessor {
    private boolean written;

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("p.Names").openWriter()) {
          out.write("package p; class Names { static final String LENGTH = \"length\"; }");
        } catch (IOException e) {
          throw new AssertionError(e);
        }
      }
      return false;
    }
  }

  /** Hands the processor an environment that is not javac's own. */
  @SupportedAnnotationTypes("*")
  @SupportedSourceVersion(SourceVersion.RELEASE_17)
  private static final class Wrapped extends AbstractProcessor {
    private final boolean hidesJavac;
    private final HalleyProcessor processor = new HalleyProcessor();

    Wrapped(boolean hidesJavac) {
      this.hidesJavac = hidesJavac;
    }

    @Override
    public synchronized void init(ProcessingEnvironment javac) {
      super.init(javac);
      Object held = hidesJavac ? List.of(javac) : javac;
      processor.init(
          (ProcessingEnvironment)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {ProcessingEnvironment.class},
                  (proxy, method, arguments) ->
                      method.invoke(held instanceof List<?> list ? list.get(0) : held, arguments)));
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      processor.process(annotations, round);
      return false;
    }
  }
}
