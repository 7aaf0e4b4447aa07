package dev.halley.processor;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import dev.halley.processor.read.Mirror;
import dev.halley.processor.read.UnresolvedException;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import dev.halley.processor.table.DispatcherTable;
import dev.halley.processor.write.DispatcherTypesWriter;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/** Makes the dispatcher's type table from the codecs that implement it. */
record CodecStep(Elements elements, Reporter reporter, Output output) {
  void process(Collection<? extends Element> codecs) {
    Map<SqlType, Element> owners = new EnumMap<>(SqlType.class);
    try {
      codecs.forEach(codec -> claim(codec, owners));
    } catch (UnresolvedException e) {
      // Javac reports the name. No processor can generate a token, so there is no use in waiting.
      return;
    }
    if (!owners.isEmpty()) {
      DispatcherTable table = new DispatcherTable(owners.keySet());
      String home = elements.getPackageOf(codecs.iterator().next()).getQualifiedName().toString();
      output.source(DispatcherTypesWriter.write(home, table, codecs));
      output.resource(DispatcherTable.PATH, table.toJson());
    }
  }

  private void claim(Element codec, Map<SqlType, Element> owners) {
    Mirror annotation = Mirror.first(codec, Dispatches.class).orElseThrow();
    for (SqlType type : annotation.types("value")) {
      Element owner = owners.putIfAbsent(type, codec);
      if (owner != null) {
        reporter.add(
            Message.DUPLICATE_CODEC
                .with(type.spelling(), owner.getSimpleName())
                .at(annotation.place("value")),
            codec);
      }
    }
  }
}
