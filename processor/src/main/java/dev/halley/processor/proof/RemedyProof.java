package dev.halley.processor.proof;

import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Restriction;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Spot;
import dev.halley.processor.table.KnownSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A remedy names a setting that exists: Spark's, Halley's, or one that the serde's code reads. */
final class RemedyProof implements SerdeProof {
  private record Doubt(String key, Fault fault) {}

  private final List<Doubt> doubts = new ArrayList<>();
  private final List<String> methods;

  RemedyProof(SerdeModel serde, KnownSettings settings, Function<Place, Spot> spots) {
    methods = serde.methods().stream().map(method -> MethodIds.of(method.element())).toList();
    for (Restriction restriction : serde.restrictions()) {
      String key = restriction.remedy().split("=", 2)[0];
      settings
          .doubt(key)
          .ifPresent(
              help ->
                  doubts.add(
                      new Doubt(
                          key,
                          new Fault(
                              Message.UNKNOWN_SETTING.with(key, help),
                              spots.apply(restriction.remedyPlace())))));
    }
  }

  @Override
  public List<Fault> check(Evidence evidence) {
    return doubts.stream()
        .filter(
            doubt ->
                evidence.reach(methods).stream()
                    .flatMap(method -> evidence.facts().ofFile(MethodIds.fileOf(method)).stream())
                    .noneMatch(facts -> facts.settings().contains(doubt.key())))
        .map(Doubt::fault)
        .toList();
  }
}
