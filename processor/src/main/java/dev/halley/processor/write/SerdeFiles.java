package dev.halley.processor.write;

import dev.halley.processor.model.Api;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Lays out the generated code of one round as its author laid out the serdes: one file for each
 * top-level class, and the registry. Javac resolves a file's imports again in every round, so a
 * file for each serde would cost it more than all the checks do.
 */
public final class SerdeFiles {
  private final Predicate<String> isTaken;
  private final Map<String, List<Subclass>> files = new LinkedHashMap<>();
  private final Map<TypeElement, Set<String>> members = new HashMap<>();

  /**
   * Starts a round's files.
   *
   * @param isTaken whether an earlier round wrote a class of this name
   */
  public SerdeFiles(Predicate<String> isTaken) {
    this.isTaken = isTaken;
  }

  /** Adds a sound serde, with the manifest rows on which it relies. */
  public void add(SerdeModel serde, Collection<Row> rows) {
    ClassName own = ClassName.of(serde.element());
    ClassName file = fileOf(own.topLevel());
    List<String> inner = own.path().subList(1, own.path().size());
    ClassName name = own.isNested() ? file.nested(String.join("_", inner)) : file;
    files
        .computeIfAbsent(file.qualified(), unused -> new ArrayList<>())
        .add(new Subclass(name, serde, rows));
  }

  public List<Source> sources() {
    return files.values().stream().map(this::source).toList();
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  public Source registry(String fingerprint) {
    return RegistryWriter.write(
        files.values().stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparing(Subclass::serdeName))
            .toList(),
        fingerprint);
  }

  /** A serde that had to wait for another processor comes a round later than its neighbours. */
  private ClassName fileOf(ClassName topLevel) {
    String first = "Halley_" + topLevel.simpleName();
    ClassName file = topLevel.peer(first);
    for (int part = 2; isTaken.test(file.qualified()); part++) {
      file = topLevel.peer(first + "_" + part);
    }
    return file;
  }

  private Source source(List<Subclass> subclasses) {
    ClassName name = subclasses.get(0).name().topLevel();
    Set<String> hidden = new HashSet<>();
    for (Subclass subclass : subclasses) {
      hidden.add(subclass.name().simpleName());
      hidden.addAll(membersOf(subclass.serde().element()));
    }
    JavaText file = new JavaText(name, hidden);
    subclasses.stream()
        .filter(subclass -> !subclass.name().isNested())
        .findFirst()
        .ifPresentOrElse(
            subclass -> SerdeWriter.open(subclass, file),
            () ->
                file.open("public final class " + name.simpleName())
                    .line("private " + name.simpleName() + "() {}"));
    for (Subclass subclass : subclasses) {
      if (subclass.name().isNested()) {
        SerdeWriter.open(subclass, file.blank());
        file.close();
      }
    }
    return file.close().finish(Subclass.origins(subclasses));
  }

  /**
   * The fields and classes that a subclass sees. A field named {@code DATE}, say, hides an import.
   */
  private Set<String> membersOf(TypeElement type) {
    Set<String> names = members.get(type);
    if (names != null) {
      return names;
    }
    names = new HashSet<>();
    for (Element member : type.getEnclosedElements()) {
      if (!(member instanceof ExecutableElement)) {
        names.add(member.getSimpleName().toString());
      }
    }
    List<TypeMirror> parents = new ArrayList<>(type.getInterfaces());
    parents.add(type.getSuperclass());
    for (TypeMirror parent : parents) {
      if (parent.getKind() == TypeKind.DECLARED) {
        names.addAll(membersOf(Api.classOf(parent)));
      }
    }
    members.put(type, names);
    return names;
  }
}
