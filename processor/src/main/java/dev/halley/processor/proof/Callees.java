package dev.halley.processor.proof;

import dev.halley.annotations.Builds;
import dev.halley.processor.model.Api;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/**
 * What the proof knows about code that it cannot see. Only the lists of what is allowed decide
 * anything; the others choose the words for a call that is rejected anyway.
 */
final class Callees {
  private static final Set<String> READS = Set.of("size/0", "isEmpty/0", "stream/0");

  /** Methods that return normally whenever their arguments are not null, as name and arity. */
  private static final Map<String, Set<String>> JDK =
      Map.ofEntries(
          Map.entry("java.lang.Enum", Set.of("name/0", "ordinal/0", "equals/1")),
          Map.entry("java.lang.Math", Set.of("min/2", "max/2", "abs/1")),
          Map.entry("java.lang.String", Set.of("isEmpty/0", "length/0", "equals/1")),
          Map.entry("java.util.Collection", READS),
          Map.entry("java.util.ArrayList", READS),
          Map.entry("java.util.List", Set.of("of", "copyOf/1", "size/0", "isEmpty/0")),
          Map.entry(
              "java.util.Optional",
              Set.of(
                  "empty/0",
                  "of/1",
                  "isPresent/0",
                  "isEmpty/0",
                  "map/1",
                  "flatMap/1",
                  "filter/1",
                  "ifPresent/1",
                  "or/1",
                  "orElse/1",
                  "orElseGet/1",
                  "stream/0")),
          Map.entry(
              "java.util.stream.Stream",
              Set.of("of/1", "concat/2", "map/1", "flatMap/1", "filter/1", "reduce", "toList/0")));

  private static final Set<String> ASSERTIONS =
      Set.of("Preconditions", "Verify", "Validate", "Assert", "Assertions");
  private static final Set<String> SETTINGS =
      Set.of("Settings", "Setting", "SQLConf", "SQLConf$", "SparkConf", "SparkEnv", "SparkSession");
  private static final Set<String> ENVIRONMENT =
      Set.of("getProperty", "getProperties", "getenv", "getBoolean", "getInteger", "getLong");

  private static final List<String> LIBRARIES =
      List.of("java.", "scala.", Api.PACKAGE + ".", "dev.halley.exec.");

  private Callees() {}

  static boolean isHarmless(ExecutableElement method) {
    Set<String> allowed = JDK.getOrDefault(Api.ownerOf(method), Set.of());
    String name = method.getSimpleName().toString();
    return allowed.contains(name) || allowed.contains(name + "/" + method.getParameters().size());
  }

  /** Whether it appends to a list, which is safe only if the list is known to be mutable. */
  static boolean appends(ExecutableElement method) {
    String owner = Api.ownerOf(method);
    String name = method.getSimpleName().toString();
    return (owner.equals("java.util.List") || owner.equals("java.util.ArrayList"))
        && (name.equals("add") || name.equals("addAll"))
        && method.getParameters().size() == 1;
  }

  static boolean isBuilder(ExecutableElement method) {
    String owner = Api.ownerOf(method);
    return method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC))
        && owner.equals(Api.PACKAGE + "." + Api.declaring(method).getSimpleName())
        && Api.has(Api.declaring(method), Builds.class)
        && method.getParameters().stream()
            .noneMatch(each -> each.asType().toString().contains("org.apache.spark."));
  }

  /** Whether it belongs to the JDK, Scala or Halley's API, whose bodies the proofs never see. */
  static boolean isLibrary(Element member) {
    String owner = Api.ownerOf(member);
    return LIBRARIES.stream().anyMatch(owner::startsWith);
  }

  static boolean isKernelCall(ExecutableElement method) {
    return Api.ownerOf(method).equals(Api.EXPRS) && method.getSimpleName().contentEquals("call");
  }

  static boolean isDispatcher(Element member) {
    String owner = Api.ownerOf(member);
    return owner.startsWith("dev.halley.arrow.Dispatch")
        || (owner.equals(Api.INTERNAL + ".Wire")
            && member.getSimpleName().contentEquals("dispatch"));
  }

  static boolean readsSettings(Element member) {
    String owner = Api.ownerOf(member);
    if (owner.startsWith("java.lang.")) {
      return ENVIRONMENT.contains(member.getSimpleName().toString());
    }
    return (owner.startsWith("org.apache.spark.") || owner.startsWith(Api.PACKAGE + "."))
        && SETTINGS.contains(Api.declaring(member).getSimpleName().toString());
  }

  /** Whether throwing on some input is the method's very purpose. */
  static boolean isCheck(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    String owner = Api.declaring(method).getSimpleName().toString();
    return ASSERTIONS.contains(owner)
        || name.startsWith("requireNonNull")
        || (owner.startsWith("Option") && (name.startsWith("get") || name.equals("orElseThrow")));
  }

  /** Such as {@code Optional.get()} or {@code new HashMap()}. */
  static String describe(Element member) {
    CharSequence owner = Api.declaring(member).getSimpleName();
    return switch (member.getKind()) {
      case CONSTRUCTOR -> "new " + owner + "()";
      case METHOD -> owner + "." + member.getSimpleName() + "()";
      default -> owner + "." + member.getSimpleName();
    };
  }
}
