package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.Restriction;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A serde's declarations agree with each other. */
public final class ContradictionCheck {
  private final SerdeModel serde;
  private final Acceptance acceptance;
  private final List<Finding.Located> findings = new ArrayList<>();

  private ContradictionCheck(SerdeModel serde) {
    this.serde = serde;
    this.acceptance = new Acceptance(serde);
  }

  public static List<Finding.Located> check(SerdeModel serde) {
    ContradictionCheck check = new ContradictionCheck(serde);
    serde.restrictions().forEach(check::checkRestriction);
    check.checkOverloads();
    check.checkOnlyOne(NodeMethod.Role.MODE);
    check.checkOnlyOne(NodeMethod.Role.ARGUMENTS);
    return check.findings;
  }

  /** For what no kernel's rows have been compared with, such as an operator's columns. */
  public static List<Finding.Located> checkCarried(SerdeModel serde) {
    List<Finding.Located> findings = new ArrayList<>();
    for (Overload overload : new Acceptance(serde).overloads()) {
      Set<SqlType> foreign = EnumSet.noneOf(SqlType.class);
      for (Parameter parameter : overload.declared()) {
        foreign.addAll(parameter.types().tokens());
        foreign.addAll(parameter.types().members());
      }
      foreign.removeAll(TypeSet.CARRIED);
      if (!foreign.isEmpty()) {
        findings.add(Message.NOT_CARRIED.with(Words.types(foreign)).at(overload.place()));
      }
    }
    return findings;
  }

  private void checkRestriction(Restriction restriction) {
    boolean unconditional = restriction.method().isEmpty();
    Set<SqlType> types = restriction.types();
    if (!restriction.refuses()) {
      if (!serde.isNative()
          || (!types.isEmpty() && Collections.disjoint(types, acceptance.somewhere()))) {
        String what = types.isEmpty() ? serde.name() : Words.types(types);
        add(restriction.place(), Message.INCOMPATIBLE_NOT_ACCEPTED, what);
      }
    } else if (unconditional && types.isEmpty() && serde.isNative()) {
      add(restriction.place(), Message.NEVER_NATIVE, serde.name());
    } else if (unconditional) {
      List<SqlType> accepted = types.stream().filter(acceptance::always).toList();
      if (!accepted.isEmpty()) {
        add(restriction.place(), Message.ACCEPTED_AND_UNSUPPORTED, Words.types(accepted));
      }
    }
  }

  private void checkOverloads() {
    List<Overload> overloads = serde.overloads();
    for (int i = 0; i < overloads.size(); i++) {
      Overload overload = overloads.get(i);
      if (serde.convert() == null && overload.kernel().isEmpty()) {
        add(overload.place(), Message.NOTHING_TO_RUN);
      } else if (overloads.subList(0, i).stream().anyMatch(earlier -> hides(earlier, overload))) {
        add(overload.place(), Message.SHADOWED);
      }
    }
  }

  private static boolean hides(Overload earlier, Overload later) {
    List<Parameter> wide = earlier.declared();
    List<Parameter> narrow = later.declared();
    return earlier.parameters().size() == later.parameters().size()
        && wide.size() == narrow.size()
        && earlier.modes().containsAll(later.modes())
        && (earlier.results().isEmpty()
            || (!later.results().isEmpty() && earlier.results().containsAll(later.results())))
        && IntStream.range(0, wide.size()).allMatch(i -> hides(wide.get(i), narrow.get(i)));
  }

  private static boolean hides(Parameter wide, Parameter narrow) {
    return wide.types().includes(narrow.types())
        && wide.shape().admits(narrow.shape())
        && (wide.tie() == null || wide.tie().equals(narrow.tie()));
  }

  private void checkOnlyOne(NodeMethod.Role role) {
    List<NodeMethod> methods =
        serde.methods().stream().filter(each -> each.role() == role).toList();
    if (methods.size() > 1) {
      NodeMethod second = methods.get(1);
      add(Place.of(second.element()), Message.SAME_ROLE, methods.get(0).name(), second.name());
    }
  }

  private void add(Place place, Message message, Object... arguments) {
    findings.add(message.with(arguments).at(place));
  }
}
