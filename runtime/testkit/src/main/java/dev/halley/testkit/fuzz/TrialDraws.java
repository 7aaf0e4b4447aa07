package dev.halley.testkit.fuzz;

import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Draws trials. Calls that have run before come back as arguments, and so trees grow. */
final class TrialDraws {
  private static final int ROWS = 48;
  private static final int MAX_DEPTH = 4;
  private static final int REMEMBERED = 32;
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "America/Los_Angeles",
          "America/Sao_Paulo",
          "Pacific/Apia",
          "Australia/Lord_Howe",
          "+05:45");

  /** Functions whose time or memory grows with the value of an argument after the first. */
  private static final Set<String> GROWING =
      Set.of(
          "repeat",
          "lpad",
          "rpad",
          "array_repeat",
          "array_insert",
          "format_number",
          "round",
          "bround",
          "ceil",
          "floor");

  /** The same, for any argument. */
  private static final Set<String> GROWING_WITH_ALL = Set.of("space", "sequence", "randstr");

  /** With an index near the ends of int, Spark overflows and reads outside the array. */
  private static final Set<String> INDEXING =
      Set.of("element_at", "try_element_at", "slice", "split_part");

  private static final Form TRAP =
      new Form("if", List.of("IF(", ", raise_error('trap'), ", ")"), List.of());

  private final Dice dice;
  private final Map<DataType, List<Term>> remembered = new HashMap<>();

  TrialDraws(Dice dice) {
    this.dice = dice;
  }

  Trial next(Target target) {
    List<DataType> types = target.nextTypes(dice);
    Form form = target.example.form();
    // At least one column must remain, or Spark folds the call away.
    int column = dice.nextInt(Math.max(1, types.size()));
    List<Term> arguments = new ArrayList<>();
    for (int hole = 0; hole < types.size(); hole++) {
      boolean constant =
          target.isConstant(hole)
              || (hole != column && !target.isConstant(column) && dice.oneIn(3));
      arguments.add(argument(form, hole, types.get(hole), constant, arguments));
    }
    List<Integer> rows = IntStream.range(0, ROWS).boxed().toList();
    return new Trial(new Term.Call(form, arguments), false, rows, settings());
  }

  /** The same call with an argument that fails on some rows, which shows when it is evaluated. */
  Optional<Trial> withTrap(Trial trial) {
    if (!(trial.term() instanceof Term.Call call) || call.arguments().isEmpty()) {
      return Optional.empty();
    }
    List<Term> arguments = new ArrayList<>(call.arguments());
    int hole = dice.nextInt(arguments.size());
    List<@Nullable Object> fails = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      fails.add(dice.oneIn(4));
    }
    Term condition = new Term.Column(DataTypes.BooleanType, fails);
    Term argument =
        arguments.set(hole, new Term.Call(TRAP, List.of(condition, arguments.get(hole))));
    return argument instanceof Term.Constant
        ? Optional.empty()
        : Optional.of(trial.projecting(new Term.Call(call.form(), arguments)));
  }

  /** Offers a call on which the engines agree as an argument to later ones. */
  void remember(Term term, DataType type) {
    if (term.depth() < MAX_DEPTH) {
      List<Term> terms = remembered.computeIfAbsent(type, unused -> new ArrayList<>());
      if (terms.size() == REMEMBERED) {
        terms.remove(dice.nextInt(REMEMBERED));
      }
      terms.add(term);
    }
  }

  private Term argument(Form form, int hole, DataType type, boolean constant, List<Term> earlier) {
    Form.Sample sample = form.samples().get(hole);
    boolean small =
        GROWING_WITH_ALL.contains(form.function())
            || (hole > 0 && GROWING.contains(form.function()))
            || (hole > 0 && form.function().equals("conv")) // Its bases end at 36.
            || (hole > 0 && INDEXING.contains(form.function()));
    ValueDraws values = new ValueDraws(dice, new StringDraws(dice, form, hole), small);
    boolean likeSample = type.equals(sample.type());
    if (constant) {
      return new Term.Constant(
          likeSample && dice.oneIn(4) ? sample.sql() : Literals.sql(values.next(type), type));
    }
    List<Term> calls = remembered.get(type);
    if (calls != null && !small && dice.oneIn(4)) {
      return dice.pick(calls);
    }
    List<@Nullable Object> twin =
        earlier.stream()
            .filter(
                term -> !small && term instanceof Term.Column other && other.type().equals(type))
            .map(term -> ((Term.Column) term).values())
            .findFirst()
            .orElse(null);
    boolean hasNulls = !dice.oneIn(4) || type.equals(DataTypes.NullType);
    List<@Nullable Object> column = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      if (twin != null && dice.oneIn(6)) {
        column.add(twin.get(row));
      } else if (likeSample && !small && dice.oneIn(6)) {
        column.add(sample.value());
      } else {
        column.add(hasNulls ? values.orNull(type) : values.next(type));
      }
    }
    return new Term.Column(type, column);
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put(SQLConf.ANSI_ENABLED().key(), String.valueOf(dice.nextBoolean()));
    settings.put(SQLConf.SESSION_LOCAL_TIMEZONE().key(), dice.pick(ZONES));
    if (dice.oneIn(5)) {
      settings.put(Settings.BATCH_SIZE.key(), "7");
    }
    if (dice.oneIn(20)) {
      settings.put(Settings.KERNELS.key(), "false");
    }
    return settings;
  }
}
