package dev.halley.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RulesTest {
  private static final JavaFileObject DISPATCHER =
      JavaFileObjects.forSourceString(
          "dev.halley.arrow.Dispatcher",
          """
          package dev.halley.arrow;
          public class Dispatcher {
            public static dev.halley.serde.Expr rescue() { return null; }
            public static boolean canHandle(Object node) { return true; }
          }
          """);

  private static final JavaFileObject FORGED_BUILDER =
      JavaFileObjects.forSourceString(
          "dev.halley.serde.ForgedExprs",
          """
          package dev.halley.serde;
          public class ForgedExprs {
            public static Expr refuse() { throw new IllegalStateException(); }
          }
          """);

  private static final JavaFileObject HELPERS =
      Javac.source(
          "cases.Helpers",
          """
          class Helpers {
            static Expr unmarked(Expr value) { return value; }
            @Total static Expr marked(Expr value) { return value; }
            @Total @Calls(kernel = "length") static Expr length(Expr text) { return call("length", text); }
          }
          """);

  private static final JavaFileObject JAVA_NODE =
      Javac.source(
          "cases.Padded",
          """
          final class Padded extends Expression {
            private final Expression text;
            private final int width;
            private final boolean left;
            private final String label;
            Padded(Expression text, int width, boolean left) { this.text = text; this.width = width; this.left = left; label = "pad"; }
            boolean isLeft() { return left; }
            boolean pads() { return width > 0; }
            @Override public String toString() { return label + width; }
            @Override public scala.collection.immutable.Seq<Expression> children() { return null; }
            @Override public Expression withNewChildrenInternal(scala.collection.immutable.IndexedSeq<Expression> all) { return this; }
            @Override public org.apache.spark.sql.types.DataType dataType() { return text.dataType(); }
            @Override public boolean nullable() { return true; }
            @Override public Object eval(org.apache.spark.sql.catalyst.InternalRow row) { return null; }
            @Override public org.apache.spark.sql.catalyst.expressions.codegen.ExprCode doGenCode(
                org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext context,
                org.apache.spark.sql.catalyst.expressions.codegen.ExprCode code) { return code; }
            @Override public int productArity() { return 0; }
            @Override public Object productElement(int position) { return null; }
            @Override public boolean canEqual(Object other) { return false; }
          }
          """);

  @TestFactory
  Stream<DynamicTest> declarations() throws IOException {
    return CaseFile.read("declarations.txt", code -> code, DISPATCHER).tests();
  }

  @TestFactory
  Stream<DynamicTest> typeTables() throws IOException {
    return CaseFile.read("tables.txt", code -> code).tests();
  }

  @TestFactory
  Stream<DynamicTest> fieldsOfTheNode() throws IOException {
    return CaseFile.read("fields.txt", code -> code, JAVA_NODE).tests();
  }

  @TestFactory
  Stream<DynamicTest> unusedDeclarations() throws IOException {
    return CaseFile.read("unused.txt", code -> code).tests();
  }

  @TestFactory
  Stream<DynamicTest> constants() throws IOException {
    return CaseFile.read("constants.txt", code -> code).tests();
  }

  /** Each case is the body of a {@code convert}, and after {@code --} some more members. */
  @TestFactory
  Stream<DynamicTest> smuggledRefusals() throws IOException {
    return CaseFile.read("smuggling.txt", RulesTest::inConvert, DISPATCHER, FORGED_BUILDER, HELPERS)
        .tests();
  }

  @Test
  void whatGetsPastTheProofIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../docs/errors.md"));
    List<JavaFileObject> sources = new ArrayList<>();
    for (Map.Entry<String, String> limit : CaseFile.sections("limits.txt").entrySet()) {
      assertThat(manual).contains("| " + limit.getKey() + " |");
      String name = "Limit" + sources.size();
      sources.add(
          Javac.source("cases." + name, CaseFile.inClass(name, inConvert(limit.getValue()))));
    }
    assertThat(Javac.compile(sources.toArray(JavaFileObject[]::new))).succeeded();
  }

  private static String inConvert(String code) {
    String[] parts = (code + "\n--\n").split("\n--\n", -1);
    return """
        enum Unit { DAY, WEEK }
        @Serde(NODE) @AcceptsTypes(INT) @Calls(kernel = "negate") @CodegenDispatchFallback
        abstract static class Subject extends ExpressionSerde<Expression> {
          @Extracts static int n(Expression node) { return 1; }
          @Extracts static Unit unit(Expression node) { return Unit.DAY; }
          @Extracts static Optional<Integer> limit(Expression node) { return Optional.empty(); }
          Expr convert(Expr x, int n, Unit unit, Optional<Integer> limit) {
            if (n < -9 && unit == Unit.DAY && limit.isEmpty()) return call("negate", x);
            %s
          }
          %s
        }
        """
        .formatted(parts[0], parts[1]);
  }
}
