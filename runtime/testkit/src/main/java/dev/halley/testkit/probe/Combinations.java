package dev.halley.testkit.probe;

import com.google.common.collect.Lists;
import dev.halley.annotations.SqlType;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Parameter;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;

/** The types that an overload declares, spelled out. */
final class Combinations {
  private Combinations() {}

  /** Each list of argument types. Later rounds of a repeated group have the types of the first. */
  static List<List<DataType>> ofArguments(Overload overload, int arity) {
    int declared = overload.parameters().size() + overload.repeated().size();
    List<Integer> free =
        IntStream.range(0, Math.min(arity, declared))
            .filter(i -> overload.parameter(i).tie() == null)
            .boxed()
            .toList();
    List<List<DataType>> choices =
        free.stream().map(i -> SampleTypes.allOf(overload.parameter(i))).toList();

    List<List<DataType>> combinations = new ArrayList<>();
    for (List<DataType> chosen : Lists.cartesianProduct(choices)) {
      List<DataType> types = new ArrayList<>();
      for (int i = 0; i < arity; i++) {
        Parameter.Tie tie = overload.parameter(i).tie();
        if (tie == null) {
          types.add(
              i < declared
                  ? chosen.get(free.indexOf(i))
                  : types.get(i - overload.repeated().size()));
        } else {
          DataType whole = chosen.get(free.indexOf(tie.position()));
          types.add(tie.part() == Parameter.Part.WHOLE ? whole : Types.members(whole).get(0));
        }
      }
      combinations.add(types);
    }
    return combinations;
  }

  /** None when the overload leaves the result to the kernel. */
  static List<DataType> ofResults(Overload overload) {
    return SampleTypes.allOf(
        Parameter.of(overload.results().toArray(SqlType[]::new))
            .holding(SampleTypes.CARRIED.toArray(SqlType[]::new)));
  }
}
