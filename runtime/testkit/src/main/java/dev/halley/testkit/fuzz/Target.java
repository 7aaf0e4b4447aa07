package dev.halley.testkit.fuzz;

import dev.halley.annotations.SqlType;
import dev.halley.serde.SerdeKey;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/** One overload of a serde and a form that reaches it. It goes through their type combinations. */
final class Target {
  /** Stands for an argument that no hole of the form feeds. */
  static final int NO_HOLE = -1;

  /** A prime: steps of this size visit every combination, in a scattered order. */
  private static final long STRIDE = 7919;

  final SerdeKey serde;
  final Term.Call example;
  private final Overload overload;
  private final List<Integer> holes;
  private long cursor;

  /**
   * Starts at any combination.
   *
   * @param holes for each of the serde's arguments, the hole whose column it reads
   */
  Target(SerdeKey serde, Overload overload, Term.Call example, List<Integer> holes, Dice dice) {
    this.serde = serde;
    this.overload = overload;
    this.example = example;
    this.holes = holes;
    cursor = dice.nextLong(combinations());
  }

  long combinations() {
    long product = 1;
    for (int i = 0; i < holes.size(); i++) {
      product = Math.min(Integer.MAX_VALUE, product * choices(i).size());
    }
    return product;
  }

  /** Whether a hole must hold a constant. */
  boolean isConstant(int hole) {
    int argument = holes.indexOf(hole);
    return example.arguments().get(hole) instanceof Term.Constant
        || (argument >= 0 && overload.parameter(argument).shape() == Parameter.Shape.CONSTANT);
  }

  /** The types of the holes in the next combination. */
  List<DataType> nextTypes(Dice dice) {
    cursor = (cursor + STRIDE) % combinations();
    List<Form.Sample> samples = example.form().samples();
    List<DataType> types = new ArrayList<>(samples.stream().map(Form.Sample::type).toList());
    TypeDraws draws = new TypeDraws(dice);
    long rest = cursor;
    for (int i = 0; i < holes.size(); i++) {
      List<SqlType> choices = choices(i);
      if (isFree(i)) {
        SqlType token = choices.get((int) (rest % choices.size()));
        types.set(holes.get(i), draws.of(token, overload.parameter(i)));
      }
      rest /= choices.size();
    }
    for (int i = 0; i < holes.size(); i++) {
      Parameter.Tie tie = overload.parameter(i).tie();
      if (holes.get(i) != NO_HOLE && tie != null && !isFree(i)) {
        DataType tied = TypeDraws.part(types.get(holes.get(tie.position())), tie.part());
        boolean varies = tied instanceof DecimalType && !overload.exactDecimals() && dice.oneIn(2);
        types.set(holes.get(i), varies ? draws.of(SqlType.DECIMAL, overload.parameter(i)) : tied);
      }
    }
    return types;
  }

  /** The tokens of a free argument, and a single stand-in for any other. */
  private List<SqlType> choices(int argument) {
    return isFree(argument)
        ? List.copyOf(overload.parameter(argument).types())
        : List.of(SqlType.NULL);
  }

  private boolean isFree(int argument) {
    Parameter.Tie tie = overload.parameter(argument).tie();
    return holes.get(argument) != NO_HOLE
        && (tie == null || tie.position() == argument || holes.get(tie.position()) == NO_HOLE);
  }
}
