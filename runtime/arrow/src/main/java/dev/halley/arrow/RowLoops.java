package dev.halley.arrow;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CodeGeneratorWithInterpretedFallback;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeFormatter;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Puts Spark's generated code for an expression inside a loop. Each expression gets a class of its
 * own, so the JIT inlines its reads and its write. Code that does not compile is interpreted, under
 * the same setting as in Spark.
 */
final class RowLoops extends CodeGeneratorWithInterpretedFallback<Expression, RowLoop> {
  // The expression reads its input from a row, not from locals, so Spark can split long methods.
  private static final String TEMPLATE =
      """
      public java.lang.Object generate(Object[] references) {
        return new SpecificRowLoop(references);
      }

      class SpecificRowLoop extends dev.halley.arrow.RowLoop {
        private Object[] references;
        %s

        public SpecificRowLoop(Object[] references) {
          this.references = references;
          %s
        }

        public void initialize(int partitionIndex) {
          %s
        }

        public boolean sharesSubexpressions() {
          return %s;
        }

        public void run(dev.halley.arrow.BatchCursor rows, dev.halley.arrow.ColumnWriter results) {
          while (rows.advance()) {
            evaluate(rows, results);
          }
        }

        private void evaluate(InternalRow %s, dev.halley.arrow.ColumnWriter halleyResults) {
          %s
          %s
          if (%s) {
            halleyResults.appendNull();
          } else {
            %s(%s);
          }
        }

        %s
      }
      """;

  private final boolean shareSubexpressions;

  private RowLoops(boolean shareSubexpressions) {
    this.shareSubexpressions = shareSubexpressions;
  }

  static RowLoop create(Expression bound, boolean shareSubexpressions, int partitionIndex) {
    RowLoop loop = new RowLoops(shareSubexpressions).createObject(bound);
    loop.initialize(partitionIndex);
    return loop;
  }

  /** Throws unless the generated code compiles and can be set up. */
  static void compile(Expression bound) {
    new RowLoops(true).createCodeGeneratedObject(bound);
  }

  @Override
  @SuppressWarnings("InlineFormatString") // The template reads better apart from its arguments.
  public RowLoop createCodeGeneratedObject(Expression bound) {
    CodegenContext context = new CodegenContext();
    ExprCode result =
        context
            .generateExpressions(
                CollectionConverters.asScala(List.of(bound)).toSeq(), shareSubexpressions)
            .head();
    String shared = context.subexprFunctionsCode();
    String source =
        TEMPLATE.formatted(
            context.declareMutableStates(),
            context.initMutableStates(),
            context.initPartition(),
            !shared.isBlank(),
            context.INPUT_ROW(),
            shared,
            result.code(),
            bound.nullable() ? result.isNull() : "false",
            appendMethod(bound.dataType()),
            result.value(),
            context.declareAddedFunctions());
    CodeAndComment code =
        CodeFormatter.stripOverlappingComments(
            new CodeAndComment(source, context.getPlaceHolderToComments()));
    Object[] references = CollectionConverters.asJava(context.references()).toArray();
    return (RowLoop) CodeGenerator.compile(code)._1().generate(references);
  }

  private static String appendMethod(DataType type) {
    return Codec.of(type) instanceof PrimitiveCodec
        ? "((dev.halley.arrow.PrimitiveWriter) halleyResults).append"
            + CodeGenerator.primitiveTypeName(type)
        : "halleyResults.append";
  }

  @Override
  public RowLoop createInterpretedObject(Expression bound) {
    return new RowLoop() {
      @Override
      public void initialize(int partitionIndex) {
        for (Expression node : Trees.nodes(bound)) {
          if (node instanceof Nondeterministic seeded) {
            seeded.initialize(partitionIndex);
          }
        }
      }

      @Override
      public void run(BatchCursor rows, ColumnWriter results) {
        while (rows.advance()) {
          results.append(bound.eval(rows));
        }
      }

      @Override
      public boolean sharesSubexpressions() {
        return false;
      }
    };
  }
}
