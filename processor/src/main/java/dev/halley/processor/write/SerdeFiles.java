package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/**
 * Lays out the generated code of one round as its author laid out the serdes: one file for each
 * top-level class, and the registry. Javac resolves a file's imports again in every round, so a
 * file for each serde would cost it more than all the checks do.
 */
public final class SerdeFiles {
  private static final Set<String> CONSTANTS =
      Stream.<Enum<?>>concat(Stream.of(SqlType.values()), Stream.of(EvalMode.values()))
          .map(Enum::name)
          .collect(Collectors.toUnmodifiableSet());

  private final Predicate<String> isTaken;
  private final Map<ClassName, List<Subclass>> files = new LinkedHashMap<>();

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
    List<String> path = ClassName.get(serde.element()).simpleNames();
    ClassName file = fileOf(ClassName.get(serde.element()).topLevelClassName());
    ClassName name =
        path.size() == 1 ? file : file.nestedClass(String.join("_", path.subList(1, path.size())));
    files.computeIfAbsent(file, unused -> new ArrayList<>()).add(new Subclass(name, serde, rows));
  }

  public List<JavaFile> sources() {
    return files.entrySet().stream().map(file -> source(file.getKey(), file.getValue())).toList();
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  public List<Registered> entries() {
    List<Registered> entries = new ArrayList<>();
    for (Subclass each : subclasses()) {
      String file = ClassName.get(each.serde().element()).topLevelClassName().canonicalName();
      each.serde()
          .keys()
          .forEach(
              key ->
                  entries.add(
                      new Registered(each.serdeName(), file, each.name().reflectionName(), key)));
    }
    return entries;
  }

  public JavaFile registry(List<Registered> entries, String fingerprint) {
    return RegistryWriter.write(subclasses(), entries, fingerprint);
  }

  private List<Subclass> subclasses() {
    return files.values().stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparing(Subclass::serdeName))
        .toList();
  }

  /** A serde that had to wait for another processor comes a round later than its neighbours. */
  private ClassName fileOf(ClassName topLevel) {
    String first = "Halley_" + topLevel.simpleName();
    ClassName file = topLevel.peerClass(first);
    for (int part = 2; isTaken.test(file.canonicalName()); part++) {
      file = topLevel.peerClass(first + "_" + part);
    }
    return file;
  }

  private static JavaFile source(ClassName name, List<Subclass> subclasses) {
    TypeSpec.Builder type =
        subclasses.stream()
            .filter(subclass -> subclass.name().equals(name))
            .findFirst()
            .map(SerdeWriter::write)
            .orElseGet(
                () -> TypeSpec.classBuilder(name).addMethod(Names.privateConstructor().build()));
    for (Subclass subclass : subclasses) {
      if (!subclass.name().equals(name)) {
        type.addType(
            SerdeWriter.write(subclass)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .build());
      }
    }
    JavaFile.Builder file = Names.file(name.packageName(), type, Subclass.origins(subclasses));
    if (subclasses.stream().noneMatch(subclass -> hidesConstant(subclass.serde().element()))) {
      file.addStaticImport(SqlType.class, "*").addStaticImport(EvalMode.class, "*");
    }
    return file.build();
  }

  /** An inherited field named {@code DATE}, say, would hide the static import. */
  private static boolean hidesConstant(TypeElement type) {
    return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
            .anyMatch(field -> CONSTANTS.contains(field.getSimpleName().toString()))
        || Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
            .anyMatch(
                parent ->
                    parent.getKind() == TypeKind.DECLARED && hidesConstant(Api.classOf(parent)));
  }
}
