package dev.halley.testkit.fuzz;

import dev.halley.exec.Scala;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Engines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.types.DataType;

/** Turns the examples in Spark's documentation of its functions into {@link Form}s. */
final class Examples {
  private static final Set<String> NOT_SCALAR =
      Set.of("agg_funcs", "window_funcs", "generator_funcs", "table_funcs");

  /** A generator, an aggregate, and functions that the analyzer turns into operators. */
  private static final Set<String> MISFILED =
      Set.of("json_tuple", "schema_of_variant_agg", "session_window", "window", "window_time");

  /** Spark prints a struct key with the toString of whichever row class happens to hold it. */
  private static final String WITHOUT_ONE_ANSWER = "to_json(map(named_struct(";

  static final Pattern QUERY = Pattern.compile("(?is)> SELECT (.*?);[ \\t]*(?:\\n|$)");
  private static final String SELECT = "SELECT ";

  private final SparkSession spark;
  private final Map<String, Form.Sample> evaluated = new HashMap<>();

  Examples(SparkSession spark) {
    this.spark = spark;
  }

  /** Spark's built-in scalar functions and operators, by name. */
  static List<ExpressionInfo> scalarFunctions() {
    FunctionRegistry registry = FunctionRegistry.builtin();
    return Scala.list(registry.listFunction()).stream()
        .map(name -> registry.lookupFunction(name).get())
        .filter(function -> !NOT_SCALAR.contains(function.getGroup()))
        .filter(function -> !MISFILED.contains(function.getName()))
        .sorted(Comparator.comparing(ExpressionInfo::getName))
        .toList();
  }

  List<Form> of(ExpressionInfo function) {
    Stream<String> documented =
        QUERY.matcher(function.getExamples()).results().map(example -> example.group(1));
    return Stream.concat(documented, MoreExamples.undocumented(function.getName()).stream())
        .filter(example -> !example.startsWith(WITHOUT_ONE_ANSWER))
        .flatMap(example -> form(function.getName(), example).stream())
        .toList();
  }

  /** The form of an example, which is a query less its first word, if it is a call. */
  Optional<Form> form(String function, String example) {
    String query = SELECT + example;
    try {
      LogicalPlan plan = spark.sessionState().sqlParser().parsePlan(query);
      if (!(plan instanceof Project project)) {
        return Optional.empty();
      }
      Expression item = (Expression) project.projectList().head();
      boolean named = item instanceof Alias || item instanceof UnresolvedAlias;
      Expression root = named ? item.children().head() : item;
      Optional<Expression> call = find(function, root);
      boolean hasSource = !(project.child() instanceof OneRowRelation);
      if (call.isEmpty() && (hasSource || project.projectList().size() > 1)) {
        return Optional.empty();
      }
      // The position that the parser records for an operator may leave out its left operand.
      Span whole = call.map(Span::of).orElse(new Span(SELECT.length(), query.length()));
      String source = hasSource ? query.substring(query.lastIndexOf("FROM ", start(project))) : "";
      return Optional.of(cut(function, query, whole, call.orElse(root), source));
    } catch (Exception e) {
      // A few examples rely on a table or a setting that an earlier statement provides.
      return Optional.empty();
    }
  }

  private static int start(Project project) {
    return (Integer) project.child().origin().startIndex().get();
  }

  private static Optional<Expression> find(String function, Expression node) {
    if (node instanceof UnresolvedFunction call
        && call.nameParts().last().equalsIgnoreCase(function)
        && Character.isLetter(function.charAt(0))
        && Scala.list(node.children()).stream().allMatch(Span.of(node)::encloses)) {
      return Optional.of(node);
    }
    return Scala.list(node.children()).stream()
        .flatMap(child -> find(function, child).stream())
        .findFirst();
  }

  private Form cut(String function, String query, Span whole, Expression call, String source) {
    List<String> pieces = new ArrayList<>();
    List<Form.Sample> samples = new ArrayList<>();
    int position = whole.start();
    for (Expression argument : arguments(call)) {
      Span span = Span.of(argument);
      if (span.start() >= position && span.end() <= whole.end()) {
        pieces.add(query.substring(position, span.start()));
        samples.add(sample(argument, query.substring(span.start(), span.end()), source));
        position = span.end();
      }
    }
    pieces.add(query.substring(position, whole.end()));
    return new Form(function, pieces, samples);
  }

  /** The operands that the text spells out. One node of syntax may be several of the parser's. */
  private static List<Expression> arguments(Expression call) {
    List<Expression> arguments = new ArrayList<>();
    for (Expression child : Scala.list(call.children())) {
      if (Span.of(child).equals(Span.of(call)) || child.nodeName().startsWith("NamedArgument")) {
        arguments.addAll(arguments(child));
      } else if (!(child instanceof LambdaFunction)) {
        arguments.add(child);
      }
    }
    arguments.sort(Comparator.comparing(argument -> Span.of(argument).start()));
    return arguments;
  }

  private Form.Sample sample(Expression parsed, String sql, String source) {
    if (parsed instanceof Literal literal) {
      return new Form.Sample(sql, literal.dataType(), literal.value());
    }
    return evaluated.computeIfAbsent(SELECT + sql + " " + source, query -> evaluate(sql, query));
  }

  private Form.Sample evaluate(String sql, String select) {
    QueryExecution query = spark.sql(select).queryExecution();
    Expression value =
        ReplaceExpressions.apply(query.analyzed()).expressions().head().children().head();
    DataType type = value.dataType().asNullable();
    if (value.foldable()) {
      return new Form.Sample(sql, type, value.eval(InternalRow.empty()));
    }
    InternalRow row = Engines.withoutHalley(spark, () -> Answer.collect(query).get(0));
    return new Form.Sample(sql, type, row.get(0, type));
  }

  /** A stretch of a query's text. */
  private record Span(int start, int end) {
    static Span of(Expression node) {
      var origin = node.origin();
      return origin.startIndex().isEmpty()
          ? new Span(-1, -1)
          : new Span((Integer) origin.startIndex().get(), (Integer) origin.stopIndex().get() + 1);
    }

    boolean encloses(Expression node) {
      return of(node).start >= start && of(node).end <= end;
    }
  }
}
