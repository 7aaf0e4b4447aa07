package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.DispatchChoice;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.NodeKey;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An expression serde makes a choice about the dispatcher, and one that the dispatcher honours. */
public final class DispatchCheck {
  private final SerdeModel serde;
  private final Acceptance acceptance;
  private final Set<SqlType> dispatchable;

  private DispatchCheck(SerdeModel serde, Set<SqlType> dispatchable) {
    this.serde = serde;
    this.acceptance = new Acceptance(serde);
    this.dispatchable = dispatchable;
  }

  public static List<Finding.Located> check(SerdeModel serde, Set<SqlType> dispatchable) {
    DispatchCheck check = new DispatchCheck(serde, dispatchable);
    if (serde.dispatch() instanceof DispatchChoice.Fallback fallback) {
      return check.checkFallback(fallback).map(found -> found.at(fallback.place())).stream()
          .toList();
    }
    if (serde.kind() == Kind.EXPRESSION && serde.dispatch() instanceof DispatchChoice.Silent) {
      Finding finding = Message.NO_DISPATCH_CHOICE.with(serde.name(), check.loss());
      return List.of(finding.at(Place.of(serde.element())));
    }
    return List.of();
  }

  private Optional<Finding> checkFallback(DispatchChoice.Fallback fallback) {
    if (serde.kind() != Kind.EXPRESSION) {
      return Optional.of(Message.ONLY_EXPRESSIONS_DISPATCH.with());
    }
    Optional<Finding> lacking = checkTypes(fallback.reliesOn().orElse(Set.of()));
    if (lacking.isPresent()) {
      return lacking;
    }
    if (serde.keys().stream().noneMatch(NodeKey::evaluable)) {
      return Optional.of(Message.UNEVALUABLE.with(serde.keys().get(0).settingName()));
    }
    // With no gap declared it is still of use: the dispatcher can evaluate a child of any type.
    boolean onlyUndispatchableGaps =
        !serde.restrictions().isEmpty()
            && serde.restrictions().stream()
                .allMatch(
                    each -> each.refuses() && each.method().isEmpty() && !each.types().isEmpty())
            && dispatchable.stream().allMatch(acceptance::always);
    return onlyUndispatchableGaps
        ? Optional.of(Message.NOTHING_TO_RESCUE.with(Words.types(acceptance.explained())))
        : checkTypes(fallback.reliesOn().orElseGet(acceptance::explained));
  }

  private Optional<Finding> checkTypes(Set<SqlType> reliedOn) {
    List<SqlType> lacking = reliedOn.stream().filter(type -> !dispatchable.contains(type)).toList();
    String rest =
        reliedOn.stream()
            .filter(dispatchable::contains)
            .map(SqlType::name)
            .collect(Collectors.joining(", "));
    return lacking.isEmpty()
        ? Optional.empty()
        : Optional.of(Message.DISPATCHER_LACKS_TYPE.with(Words.types(lacking), rest));
  }

  /** What silence would cost, with the types that the author thought of first. */
  private String loss() {
    if (!serde.isNative()) {
      return "every input";
    }
    List<SqlType> explained = rescuable(acceptance.explained());
    if (!explained.isEmpty()) {
      return Words.types(explained) + ", which the dispatcher takes";
    }
    List<SqlType> undeclared =
        dispatchable.stream().filter(type -> !acceptance.somewhere().contains(type)).toList();
    return undeclared.isEmpty()
        ? "any input that it refuses"
        : Words.types(undeclared) + ", which the dispatcher takes";
  }

  private List<SqlType> rescuable(Set<SqlType> types) {
    return types.stream()
        .filter(type -> dispatchable.contains(type) && !acceptance.always(type))
        .toList();
  }
}
