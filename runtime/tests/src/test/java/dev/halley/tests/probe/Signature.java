package dev.halley.tests.probe;

import dev.halley.proto.Node;
import dev.halley.proto.SqlType;
import dev.halley.serde.declared.KernelRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Matches one concrete call against a row. It shares no code with the processor, which it checks.
 */
final class Signature {
  private static final Pattern PARTS =
      Pattern.compile("\\((.*?)(?:(?:, )?\\[(.*)]\\.\\.\\.)?\\) -> (.*)");

  record Argument(SqlType type, Node.KindCase kind) {}

  private final KernelRow row;
  private final Map<String, SqlType> variables = new HashMap<>();

  Signature(KernelRow row) {
    this.row = row;
  }

  /** The type of the call's result, if the row takes the call and can give the planned type. */
  Optional<SqlType> apply(List<Argument> arguments, Optional<SqlType> planned) {
    Matcher parts = PARTS.matcher(row.signature());
    if (!parts.matches()) {
      throw new IllegalArgumentException(row.signature());
    }
    List<String> slots = new ArrayList<>(slots(parts.group(1)));
    while (parts.group(2) != null && slots.size() < arguments.size()) {
      slots.addAll(slots(parts.group(2)));
    }
    boolean fits = slots.size() == arguments.size();
    for (int i = 0; fits && i < slots.size(); i++) {
      fits = takes(slots.get(i), arguments.get(i));
    }
    String result = parts.group(3);
    return fits
        ? planned.or(() -> instance(result)).filter(type -> unifies(result, type))
        : Optional.empty();
  }

  private static List<String> slots(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(", ", -1));
  }

  private boolean takes(String slot, Argument argument) {
    return slot.startsWith("lambda ") == (argument.kind() == Node.KindCase.LAMBDA)
        && (!slot.startsWith("constant ") || argument.kind() == Node.KindCase.LITERAL)
        && unifies(slot.substring(slot.indexOf(' ') + 1), argument.type());
  }

  private boolean unifies(String pattern, SqlType type) {
    if (row.bounds().containsKey(pattern)) {
      return isWithin(type, row.bounds().get(pattern))
          && variables.computeIfAbsent(pattern, name -> type).equals(type);
    }
    String token = type.getKind().name().toLowerCase(Locale.ROOT);
    if (pattern.startsWith(token + "(..")) {
      return type.getPrecision() <= Integer.parseInt(pattern.replaceAll("\\D", ""));
    }
    if (!pattern.startsWith(token + "<")) {
      return pattern.equals(token);
    }
    String[] members = members(pattern).split(",", type.getMembersCount());
    boolean fits = true;
    for (int i = 0; fits && i < members.length; i++) {
      fits = unifies(members[i], type.getMembers(i));
    }
    return fits;
  }

  /** The type of an inner call, where the row alone fixes it. */
  private Optional<SqlType> instance(String pattern) {
    if (row.bounds().containsKey(pattern)) {
      return Optional.ofNullable(variables.get(pattern));
    }
    if (pattern.startsWith("array<")) {
      return instance(members(pattern)).map(element -> ofKind("array").addMembers(element).build());
    }
    return pattern.matches("(decimal|array|map|struct).*")
        ? Optional.empty()
        : Optional.of(ofKind(pattern).build());
  }

  private static SqlType.Builder ofKind(String token) {
    return SqlType.newBuilder().setKind(SqlType.Kind.valueOf(token.toUpperCase(Locale.ROOT)));
  }

  private static String members(String pattern) {
    return pattern.substring(pattern.indexOf('<') + 1, pattern.length() - 1);
  }

  private static boolean isWithin(SqlType type, Set<dev.halley.annotations.SqlType> bound) {
    return bound.contains(dev.halley.annotations.SqlType.valueOf(type.getKind().name()))
        && type.getMembersList().stream().allMatch(member -> isWithin(member, bound));
  }
}
