package dev.halley.planner;

import dev.halley.arrow.Dispatcher;
import dev.halley.engine.Lazy;
import dev.halley.engine.NativeLibrary;
import dev.halley.exec.PlanTags.Dispatched;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import dev.halley.serde.internal.Wire;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.SupportQueryContext;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.types.DataType;

/** Gives each expression of one operator its route: a kernel, the dispatcher, or Spark. */
final class ExpressionRouter {
  /** The engine evaluates by recursion, on the stack of Spark's task thread. */
  static final int MAX_DEPTH = 1000;

  private final Registry registry;
  private final Settings settings;
  private final List<Dispatched> dispatched = new ArrayList<>();
  private final Map<Site, Conversion<Expr>> sites = new HashMap<>();

  /** The canonical forms of what the operator evaluates first, on every row. */
  private final Lazy<Set<Expression>> shared;

  private int depth;

  private record Site(Scope scope, Expression canonical, boolean nullable) {}

  ExpressionRouter(Registry registry, Settings settings) {
    this(registry, settings, List::of);
  }

  ExpressionRouter(Registry registry, Settings settings, Supplier<List<Expression>> shared) {
    this.shared =
        new Lazy<>(
            () -> shared.get().stream().map(Expression::canonicalized).collect(Collectors.toSet()));
    this.registry = registry;
    this.settings = settings;
  }

  /** The expressions that have gone to the dispatcher so far. */
  List<Dispatched> dispatched() {
    return dispatched;
  }

  /** Whether the expression can fail on some row, as far as Halley can tell. */
  boolean canFail(Expression expression) {
    Input<List<Expr>> input =
        Inputs.expressionsOver(Scala.list(expression.references().toSeq()), List.of(expression));
    return !(route(input, Scope.empty()) instanceof Conversion.Accepted<List<Expr>> accepted)
        || NativeLibrary.canFail(accepted.convert().get().get(0).flatten());
  }

  /** Routes what {@code input} names. It is refused with the reasons of all that are refused. */
  <R> Conversion<R> route(Input<R> input, Scope enclosing) {
    List<Conversion<Expr>> conversions = new ArrayList<>();
    for (Input.Slot slot : input.slots()) {
      if (slot.scope() instanceof Input.Scope.Merged) {
        conversions.add(function(slot.expression(), Scope.MERGED));
      } else {
        Scope scope = enclosing.narrowedTo(slot.scope());
        conversions.add(
            route(depth == 0 ? scope.bind(slot.expression(), registry) : slot.expression(), scope));
      }
    }
    return all(conversions, input::assemble);
  }

  private Conversion<Expr> route(Expression expression, Scope scope) {
    if (scope == Scope.MERGED && !expression.foldable()) {
      return leaf(expression, Wire::absent);
    }
    if (expression instanceof Attribute attribute) {
      int position = scope.positionOf(attribute);
      return leaf(expression, type -> Wire.column(position, type));
    }
    if (expression instanceof ScalarSubquery subquery) {
      return leaf(expression, type -> Wire.parameter(subquery.exprId().id(), type));
    }
    if (expression instanceof NamedLambdaVariable variable) {
      return leaf(expression, type -> Wire.variable(variable.exprId().id(), type));
    }
    if (depth == MAX_DEPTH) {
      return new Conversion.Refused<>(
          Reason.of(Reason.Code.LIMIT, expression, "it is nested more than " + MAX_DEPTH + " deep")
              .remediedBy(new Remedy.Advice("split the expression")));
    }
    depth++;
    Conversion<Expr> conversion =
        expression instanceof LambdaFunction lambda
            ? lambda(lambda, scope)
            : function(expression, scope);
    depth--;
    return conversion;
  }

  private static Conversion<Expr> leaf(Expression expression, Function<DataType, Expr> convert) {
    DataType type = expression.dataType();
    if (!Types.isCarried(type)) {
      return new Conversion.Refused<>(
          Reason.of(Reason.Code.TYPE, expression, "Halley cannot hold that type")
              .at("its value", type));
    }
    return new Conversion.Accepted<>(() -> convert.apply(type));
  }

  private Conversion<Expr> lambda(LambdaFunction lambda, Scope scope) {
    List<Long> variables =
        Scala.list(lambda.arguments()).stream().map(each -> each.exprId().id()).toList();
    return all(
        List.of(route(lambda.function(), scope)),
        body -> Wire.lambda(variables, body.get(0), lambda.dataType()));
  }

  private Conversion<Expr> function(Expression expression, Scope scope) {
    Optional<FunctionSerde<Expression>> found = registry.function(expression);
    if (found.isEmpty()) {
      return new Conversion.Refused<>(registry.whyNoSerde(expression));
    }
    FunctionSerde<?> serde = found.get();
    Optional<Reason> off =
        Switches.turnedOff(
            Settings.EXPRESSION_ENABLED.forClass(serde.getClassName()), expression, settings);
    if (off.isPresent()) {
      return new Conversion.Refused<>(off.get());
    }
    SupportLevel<Expr> level = Rehearsal.levelOf(serde, expression, settings);
    if (!(level instanceof SupportLevel.Compatible<Expr> compatible)) {
      if (!(serde instanceof ExpressionSerde<?> scalar)) {
        return new Conversion.Refused<>(level.reasons());
      }
      List<Reason> obstacles = obstaclesToDispatch(scalar, expression);
      return obstacles.isEmpty()
          ? dispatch(expression, scope, level.reasons())
          : new Conversion.Refused<>(concat(level.reasons(), obstacles));
    }
    Optional<Reason> kernelsOff = Switches.turnedOff(Settings.KERNELS, expression, settings);
    if (kernelsOff.isPresent()
        && serde instanceof ExpressionSerde<?> scalar
        && obstaclesToDispatch(scalar, expression).isEmpty()) {
      return dispatch(expression, scope, List.of(kernelsOff.get()));
    }
    Conversion<Expr> conversion = route(compatible.conversion(), scope);
    return conversion instanceof Conversion.Accepted<Expr> accepted
        ? new Conversion.Accepted<>(
            () -> guarded(finished(accepted.convert().get(), expression, serde), expression, serde))
        : conversion;
  }

  /**
   * Spark reads whatever lies under a null that it does not expect. The fuzzer rules that out for
   * Halley's own serdes.
   */
  private static Expr guarded(Expr value, Expression expression, FunctionSerde<?> serde) {
    boolean isConstant = value.node().getLiteral().getSerializedSize() > 0;
    if (SerdeJar.isOwn(serde)
        || !(serde instanceof ExpressionSerde<?>)
        || expression.nullable()
        || isConstant) {
      return value;
    }
    String message =
        "%s gave a null for %s, which is not nullable"
            .formatted(SerdeJar.describe(serde), Reason.nameOf(expression));
    return Wire.typed(
        Exprs.call(Kernels.NEVER_NULL, value, Exprs.literal(message)), expression.dataType());
  }

  private static Expr finished(Expr call, Expression expression, FunctionSerde<?> serde) {
    Expr typed = Wire.typed(call, expression.dataType());
    if (Wire.awaitsSite(typed)) {
      return Wire.withRemainderSite(typed, Dispatcher.overChildren(expression));
    }
    if (serde instanceof ExpressionSerde<?> scalar && scalar.followsLocale()) {
      return Wire.withLocaleSite(typed, Dispatcher.overArgument(expression));
    }
    return expression instanceof SupportQueryContext located && located.getContextOrNull() != null
        ? Wire.withOrigin(typed, located.getContextOrNull())
        : typed;
  }

  private List<Reason> obstaclesToDispatch(ExpressionSerde<?> serde, Expression expression) {
    Optional<String> optedOut = serde.noDispatchReason();
    if (optedOut.isPresent()) {
      return List.of(Reason.of(Reason.Code.NOT_DISPATCHED, expression, optedOut.get()));
    }
    return concat(
        Switches.turnedOff(Settings.DISPATCHER, expression, settings).stream().toList(),
        Dispatcher.canHandle(expression, settings, this::declaredObstacle));
  }

  private Optional<String> declaredObstacle(Expression node) {
    return registry.says(node, ExpressionSerde::readsCurrentFile)
        ? Optional.of("it depends on the file that Spark's own reader has open")
        : registry
            .expression(node)
            .flatMap(
                serde -> SerdeFailure.blaming(serde, () -> serde.dispatchObstacle(node, settings)));
  }

  /** Equal expressions share one site, so that the engine evaluates them once, if Spark does. */
  private Conversion<Expr> dispatch(Expression expression, Scope scope, List<Reason> why) {
    Site key = new Site(scope, expression.canonicalized(), expression.nullable());
    Conversion<Expr> conversion = sites.get(key);
    if (conversion != null) {
      return conversion;
    }
    Dispatcher.Bound bound =
        Dispatcher.bind(
            expression, part -> part != expression && shared.get().contains(part.canonicalized()));
    dispatched.add(new Dispatched(Reason.nameOf(expression), why));
    conversion =
        all(
            bound.inputs().stream().map(input -> route(input, scope)).toList(),
            inputs ->
                Wire.dispatch(
                    bound.site(), expression.deterministic(), inputs, expression.dataType()));
    if (expression.deterministic()
        && settings.sql().subexpressionEliminationEnabled()
        && conversion instanceof Conversion.Accepted<Expr> accepted) {
      conversion = new Conversion.Accepted<>(new Lazy<>(accepted.convert())::get);
      sites.put(key, conversion);
    }
    return conversion;
  }

  private static <R> Conversion<R> all(
      List<Conversion<Expr>> conversions, Function<List<Expr>, R> assemble) {
    List<Reason> reasons = new ArrayList<>();
    List<Supplier<Expr>> parts = new ArrayList<>();
    for (Conversion<Expr> conversion : conversions) {
      if (conversion instanceof Conversion.Accepted<Expr> accepted) {
        parts.add(accepted.convert());
      } else {
        reasons.addAll(((Conversion.Refused<Expr>) conversion).reasons());
      }
    }
    if (parts.size() < conversions.size()) {
      return new Conversion.Refused<>(reasons);
    }
    return new Conversion.Accepted<>(
        () -> {
          // A loop, since a stream would take ten frames of stack for each level of nesting.
          List<Expr> converted = new ArrayList<>();
          for (Supplier<Expr> part : parts) {
            converted.add(part.get());
          }
          return assemble.apply(converted);
        });
  }

  private static List<Reason> concat(List<Reason> first, List<Reason> second) {
    List<Reason> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
