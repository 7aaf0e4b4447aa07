package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.table.Row;
import java.util.Collection;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** The class to generate for a serde, and the manifest rows on which the serde relies. */
record Subclass(ClassName name, SerdeModel serde, Collection<Row> rows) {
  static List<TypeElement> origins(List<Subclass> subclasses) {
    return subclasses.stream().map(subclass -> subclass.serde().element()).toList();
  }

  String serdeName() {
    return serde.element().getQualifiedName().toString();
  }
}
