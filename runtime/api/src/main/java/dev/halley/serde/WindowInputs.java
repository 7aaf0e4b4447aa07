package dev.halley.serde;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.annotations.Reads;
import dev.halley.serde.WindowOperators.Edge;
import dev.halley.serde.WindowOperators.Function;
import dev.halley.types.Types;
import dev.halley.version.SparkApi;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalDays;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecialFrameBoundary;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.TimestampAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.YearMonthIntervalType;
import scala.Option;

/** The ways in which an extractor can name the expressions of a window operator. */
public final class WindowInputs {
  private WindowInputs() {}

  @Reads("windowExpression")
  public static Input<List<Function>> functions(WindowExec window) {
    return Input.all(new Split(window).calls.stream().map(call -> function(window, call)).toList());
  }

  /** The new columns, over the input's columns and then the values of the {@link #functions}. */
  public static Input<List<Expr>> results(WindowExec window) {
    Split split = new Split(window);
    return Inputs.expressionsOver(split.columns, split.results);
  }

  /** Separates the calls from what the optimizer has wrapped around them, such as a cast. */
  private static final class Split {
    final List<WindowExpression> calls = new ArrayList<>();
    final List<Attribute> columns = new ArrayList<>();
    final List<Expression> results = new ArrayList<>();

    Split(WindowExec window) {
      columns.addAll(asJava(window.child().output()));
      for (NamedExpression result : asJava(window.windowExpression())) {
        results.add(withoutCalls((Expression) result));
      }
    }

    private Expression withoutCalls(Expression expression) {
      if (expression instanceof Alias alias) {
        return withoutCalls(alias.child());
      }
      if (!(expression instanceof WindowExpression call)) {
        return expression.mapChildren(this::withoutCalls);
      }
      Attribute value =
          new AttributeReference(
              "window",
              call.dataType(),
              call.nullable(),
              Metadata.empty(),
              NamedExpression.newExprId(),
              asScala(List.<String>of()).toList());
      calls.add(call);
      columns.add(value);
      return value;
    }
  }

  private static Input<Function> function(WindowExec window, WindowExpression call) {
    Expression function =
        call.windowFunction() instanceof AggregateExpression aggregate
            ? aggregate.aggregateFunction()
            : call.windowFunction();
    var frame = (SpecifiedWindowFrame) call.windowSpec().frameSpecification();
    List<Input<?>> parts =
        List.of(
            Inputs.expression(function),
            edge(window, frame, frame.lower()),
            edge(window, frame, frame.upper()));
    return Input.<Object>all(parts)
        .map(all -> new Function((Expr) all.get(0), (Edge) all.get(1), (Edge) all.get(2)));
  }

  private static Input<Edge> edge(WindowExec window, SpecifiedWindowFrame frame, Expression bound) {
    boolean countsRows = frame.frameType() instanceof RowFrame$;
    if (bound instanceof CurrentRow$) {
      return Input.of(countsRows ? new Edge.Rows(0) : new Edge.Peers());
    }
    if (bound instanceof SpecialFrameBoundary) {
      return Input.of(new Edge.Unbounded());
    }
    if (countsRows) {
      return Input.of(new Edge.Rows((Integer) bound.eval(null)));
    }
    SortOrder order = window.orderSpec().head();
    // Spark adds decimals here with no check for overflow, which no expression of ours does.
    if (order.dataType() instanceof DecimalType) {
      return Inputs.expression(folded(bound)).map(Edge.Distance::new);
    }
    Expression offset = order.direction() instanceof Descending$ ? new UnaryMinus(bound) : bound;
    Option<String> zone = Option.apply(window.conf().sessionLocalTimeZone());
    return Inputs.expression(shifted(order.child(), folded(offset), zone)).map(Edge.Value::new);
  }

  private static Expression shifted(Expression key, Literal offset, Option<String> zone) {
    DataType unit = offset.dataType();
    boolean inMonths = unit instanceof YearMonthIntervalType;
    return switch (Types.token(key.dataType())) {
      case DATE -> {
        if (unit instanceof DayTimeIntervalType) {
          yield new DateAdd(key, folded(new ExtractANSIIntervalDays(offset)));
        }
        yield inMonths ? new DateAddYMInterval(key, offset) : new DateAdd(key, offset);
      }
      case TIMESTAMP, TIMESTAMP_NTZ ->
          inMonths
              ? new TimestampAddYMInterval(key, offset, zone)
              : SparkApi.running().addToTimestamp(key, offset, zone);
      default -> new Add(key, offset);
    };
  }

  private static Literal folded(Expression constant) {
    return new Literal(constant.eval(null), constant.dataType());
  }
}
