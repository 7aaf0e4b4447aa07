package dev.halley.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.serde.SerdeRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds that compile only what has changed, into the folder that holds the rest. */
class PartialBuildTest {
  private static final String BASE =
      """
      abstract class Base extends ExpressionSerde<Expression> {
        @Extracts static Sign sign(Expression node) { return new Sign(Helper.isStrict(node)); }
        Expr convert(Expr x, Sign sign) { return sign.isNegative() ? Helper.apply(x) : x; }
      }
      """;
  private static final String HELPER =
      """
      class Helper {
        static boolean isStrict(Expression node) { return ((Abs) node).failOnError(); }
        @Total static Expr apply(Expr x) { return call("negate", x); }
      }
      """;
  private static final String SIGN = "record Sign(boolean isNegative) {}";
  private static final String FIRST =
      """
      @Serde(of = Abs.class) @AcceptsTypes(INT) @Calls(kernel = "negate") @CodegenDispatchFallback
      abstract class First extends Base {}
      """;
  private static final String SECOND =
      "@Serde(of = Sin.class) @CodegenDispatchFallback abstract class Second extends ExpressionSerde<Expression> {}";

  @TempDir Path folder;

  @BeforeEach
  void buildAll() {
    assertThat(compile(BASE, HELPER, SIGN, FIRST, SECOND)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {BASE, HELPER, SIGN, FIRST, SECOND})
  void anyOneClassCanBeCompiledAgain(String source) throws IOException {
    assertThat(compile(source)).isEmpty();
    assertThat(registered()).containsExactly("Abs", "Sin");
  }

  @Test
  void serdesComeAndGo() throws IOException {
    assertThat(compile(SECOND.replace("Second", "Added").replace("Sin", "Cos"))).isEmpty();
    assertThat(registered()).containsExactly("Abs", "Sin", "Cos");
    assertThat(compile("class Second {}")).isEmpty();
    assertThat(registered()).containsExactly("Abs", "Cos");
    Files.delete(folder.resolve("p/First.class"));
    assertThat(compile("class Added {}")).isEmpty();
    assertThat(registered()).isEmpty();
  }

  @Test
  void theOthersStayWhenTheOutputIsNotOnTheClassPath() throws IOException {
    assertThat(
            Javac.compileInto(folder, List.of(Javac.TABLES), source(SECOND.replace("Sin", "Cos"))))
        .isEmpty();
    assertThat(registered()).containsExactly("Abs", "Cos");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call("negate", x)            | call("length", x)                      | HALLEY015
          call("negate", x)            | call("negate", x, x)                   | HALLEY016
          call("negate", x)            | x                                      | HALLEY026
          @Total                       | /* not total */                        | HALLEY004
          ((Abs) node).failOnError()   | true                                   | HALLEY025
          Helper.apply(x) : x          | call("length", x) : x                  | HALLEY015
          Expr x, Sign sign            | Expr x, Expr y, Sign sign              | HALLEY007
          isNegative) {}               | isNegative) { public boolean isNegative() { throw new Error(); } } | HALLEY004
          Sin.class                    | Abs.class                              | HALLEY011
          """)
  void aClassThatIsCompiledAloneIsHeldAgainstTheSerdesThatUseIt(
      String from, String to, String code) {
    String source =
        Stream.of(BASE, HELPER, SIGN, SECOND)
            .filter(each -> each.contains(from))
            .findFirst()
            .orElseThrow();
    for (int run = 0; run < 2; run++) {
      assertThat(compile(source.replace(from, to))).contains(code);
    }
    assertThat(compile(source)).isEmpty();
  }

  private String compile(String... sources) {
    return Javac.compileInto(
        folder, Stream.of(sources).map(PartialBuildTest::source).toArray(JavaFileObject[]::new));
  }

  private static JavaFileObject source(String code) {
    return Javac.source("p." + code.replaceFirst("(?s).*?(?:class|record) (\\w+).*", "$1"), code);
  }

  private List<String> registered() throws IOException {
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      return ServiceLoader.load(SerdeRegistry.class, loader).stream()
          .flatMap(registry -> registry.get().entries().stream())
          .map(SerdeRegistry.Entry::settingName)
          .toList();
    }
  }
}
