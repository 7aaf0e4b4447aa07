package dev.halley.arrow;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.SparkArithmeticException;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.CurrentUser;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Explode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.Option;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

class DispatcherTest {
  private static final Expression N = column("n int");

  @AfterEach
  void nothingLeaks() {
    assertThat(Arena.ALLOCATOR.getAllocatedMemory()).isEqualTo(0);
  }

  @Test
  void eachRefusalHasItsOwnReason() {
    assertThat(refusal(new IsNull(column("v array<geometry(0)>"))))
        .contains("v is array<geometry(0)>");
    assertThat(refusal(new Literal(null, DataType.fromDDL("geometry(0)"))))
        .contains("result is geometry");
    assertThat(refusal(new IsNull(new Max(N)))).endsWith("max is an aggregate");
    assertThat(refusal(new IsNull(new Explode(column("a array<int>"))))).endsWith("a generator");
    assertThat(refusal(new IsNull(new CurrentUser()))).endsWith("evaluated row by row");
  }

  @Test
  void aColumnThatIsReadTwiceCrossesOnce() {
    Expression twice = twice();
    assertThat(Dispatcher.bind(twice).inputs()).containsExactly(N);
    assertThat(evaluate(twice, 1, -4)).containsExactly(2, -8).inOrder();
  }

  @Test
  void sparksExceptionPassesUnchanged() {
    assertThrows(SparkArithmeticException.class, () -> evaluate(twice(), 1, 1 << 30));
  }

  @Test
  void codeBeyondTheSizeOfOneMethodCompiles() {
    List<Tuple2<Expression, Expression>> branches =
        IntStream.range(0, 1500)
            .mapToObj(i -> new Tuple2<>((Expression) new EqualTo(N, integer(i)), integer(-i)))
            .toList();
    Expression huge = new CaseWhen(CollectionConverters.asScala(branches).toList(), Option.empty());
    SQLConf noInterpreter = new SQLConf();
    noInterpreter.setConfString(SQLConf.CODEGEN_FACTORY_MODE().key(), "CODEGEN_ONLY");
    assertThat(SQLConf.withExistingConf(noInterpreter, () -> evaluate(huge, 1499)))
        .containsExactly(-1499);
  }

  private static String refusal(Expression expression) {
    List<Reason> reasons =
        Dispatcher.canHandle(expression, new Settings(new SQLConf()), node -> Optional.empty());
    assertThat(reasons.stream().map(Reason::code).toList())
        .containsExactly(Reason.Code.NOT_DISPATCHED);
    return reasons.get(0).message();
  }

  private static List<Integer> evaluate(Expression expression, int... values) {
    List<DataType> types = List.of(DataTypes.IntegerType);
    try (BatchWriter writer = new BatchWriter(types, values.length);
        CArray input = new CArray();
        CArray output = new CArray()) {
      IntStream.of(values).forEach(n -> writer.append(new GenericInternalRow(new Object[] {n})));
      try (ColumnarBatch rows = writer.finish(values.length)) {
        ArrowBatches.exportBatch(rows, input.address);
      }
      Dispatcher.bind(expression)
          .site()
          .open(0, 1 << 30, 1 << 30)
          .evaluate(input.address, output.address);
      try (ColumnarBatch batch = ArrowBatches.importBatch(output.address, types)) {
        List<Integer> results = new ArrayList<>();
        batch.rowIterator().forEachRemaining(row -> results.add(row.getInt(0)));
        return results;
      }
    }
  }

  private static Expression column(String definition) {
    return DataTypeUtils.toAttribute(StructType.fromDDL(definition).fields()[0]);
  }

  private static Expression twice() {
    return new Add(N, N);
  }

  private static Expression integer(int value) {
    return new Literal(value, DataTypes.IntegerType);
  }
}
