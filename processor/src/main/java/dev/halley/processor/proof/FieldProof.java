package dev.halley.processor.proof;

import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.MethodFacts.HelperCall;
import dev.halley.processor.facts.MethodFacts.Read;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.read.NodeFields;
import dev.halley.processor.read.NodeFields.Field;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Spot;
import dev.halley.processor.report.Words;
import dev.halley.processor.table.NodeTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** A serde with a native route reads each field of its nodes, or says why it need not. */
final class FieldProof implements SerdeProof {
  private record Ignored(String field, boolean isOwn, Spot spot) {}

  private final String name;
  private final Spot spot;
  private final List<NodeFields> nodes;
  private final List<String> readers = new ArrayList<>();
  private final List<Ignored> ignored = new ArrayList<>();
  private final boolean takesChildren;
  private final boolean hasTarget;

  FieldProof(SerdeModel serde, Types types, Function<Place, Spot> spots) {
    boolean isFunction = serde.kind().isFunction();
    name = serde.name();
    spot = spots.apply(Place.of(serde.element()));
    nodes =
        serde.nodeClasses().stream().map(node -> NodeFields.of(node, isFunction, types)).toList();
    hasTarget = !serde.keys().get(0).target().isEmpty();
    takesChildren = !isFunction || serde.takesChildren();
    serde.methods().forEach(method -> readers.add(MethodIds.of(method.element())));
    for (TypeElement type : serde.classes()) {
      ElementFilter.methodsIn(type.getEnclosedElements()).stream()
          .filter(
              method ->
                  method.getSimpleName().contentEquals("createExec")
                      || (hasTarget && method.getSimpleName().contentEquals("wrapped")))
          .forEach(method -> readers.add(MethodIds.of(method)));
    }
    for (SerdeModel.Ignored each : serde.ignored()) {
      Spot place = spots.apply(each.place());
      each.fields()
          .forEach(
              field ->
                  ignored.add(
                      new Ignored(field, each.place().element().equals(serde.element()), place)));
    }
  }

  @Override
  public List<Fault> check(Evidence evidence) {
    Set<String> members = new HashSet<>();
    Set<String> unseen = new TreeSet<>();
    Set<String> entered = new HashSet<>();
    readers.forEach(reader -> collect(reader, 0, evidence.facts(), members, unseen, entered));
    List<Fault> faults = new ArrayList<>();
    for (Ignored each : ignored) {
      if (each.isOwn()
          && nodes.stream()
              .flatMap(node -> node.fields().stream())
              .noneMatch(field -> field.name().equals(each.field()))) {
        faults.add(
            new Fault(
                Message.IDLE_IGNORES.with(each.field(), "the node has no such field"),
                each.spot()));
      }
    }
    for (NodeFields node : faults.isEmpty() ? nodes : List.<NodeFields>of()) {
      Set<String> read = fieldsRead(node, members);
      List<Field> owed =
          node.fields().stream()
              .filter(field -> !read.contains(field.name()) && isOwed(field))
              .toList();
      if (!owed.isEmpty()) {
        Finding finding = describe(node, owed);
        for (String helper : unseen) {
          finding =
              finding.note(
                  helper
                      + " gets the node, but was compiled without the processor; @Reads on it would name its fields");
        }
        faults.add(new Fault(finding, spot));
      }
    }
    return faults;
  }

  private boolean isOwed(Field field) {
    return !field.isBookkeeping()
        && !(field.isChild() && takesChildren)
        && !(hasTarget && !field.isChild() && NodeTable.isSettledByTarget(field.name()))
        && ignored.stream().noneMatch(each -> each.field().equals(field.name()));
  }

  private Finding describe(NodeFields node, List<Field> owed) {
    Message message =
        owed.stream().allMatch(Field::isChild) ? Message.DROPPED_CHILD : Message.UNREAD_FIELD;
    String quoted =
        owed.stream().map(field -> '"' + field.name() + '"').collect(Collectors.joining(", "));
    return message.with(
        name,
        Words.list(owed.stream().map(field -> "`" + field.name() + "`").toList()),
        node.className(),
        owed.size() == 1 ? quoted : "{" + quoted + "}");
  }

  /** Follows the node from a parameter of a method into the helpers that get it. */
  private static void collect(
      String method,
      int parameter,
      FactBase base,
      Set<String> members,
      Set<String> unseen,
      Set<String> entered) {
    if (!entered.add(method + parameter)) {
      return;
    }
    MethodFacts facts = base.ofMethod(method).orElse(null);
    if (facts == null) {
      if (parameter != Value.THIS && base.ofFile(MethodIds.fileOf(method)).isEmpty()) {
        unseen.add(MethodIds.describe(method));
      }
      return;
    }
    facts.reads().stream()
        .filter(read -> read.parameter() == parameter)
        .forEach(read -> members.add(read.member()));
    for (HelperCall helper : facts.helpers()) {
      for (int i = Value.THIS; i < helper.arguments().size(); i++) {
        if ((i == Value.THIS ? helper.receiver() : helper.arguments().get(i))
            .isParameter(parameter)) {
          collect(helper.method(), i, base, members, unseen, entered);
        }
      }
    }
  }

  private static Set<String> fieldsRead(NodeFields node, Set<String> members) {
    List<String> names = node.fields().stream().map(Field::name).toList();
    List<String> children = node.fields().stream().filter(Field::isChild).map(Field::name).toList();
    Set<String> read = new HashSet<>();
    for (String member : members) {
      read.add(member);
      if (!names.contains(member)) {
        read.addAll(NodeTable.readBy(member));
        names.stream()
            .filter(
                field ->
                    member.equalsIgnoreCase("get" + field) || member.equalsIgnoreCase("is" + field))
            .forEach(read::add);
      }
    }
    for (int i = 0; i < children.size(); i++) {
      if (read.contains("children")
          || read.contains(Read.child(i))
          || (i == children.size() - 1 && read.contains(Read.LAST_CHILD))) {
        read.add(children.get(i));
      }
    }
    // A position past the fields lies in the list that the last of them holds.
    if (!children.isEmpty()
        && read.stream()
            .anyMatch(
                member ->
                    member.matches("#\\d+")
                        && Integer.parseInt(member.substring(1)) >= children.size())) {
      read.add(children.get(children.size() - 1));
    }
    return read;
  }
}
