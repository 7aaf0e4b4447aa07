package dev.halley.processor.write;

import dev.halley.annotations.SqlType;
import dev.halley.processor.table.DispatcherTable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;

/** Writes the run-time twin of the dispatcher's type table. */
public final class DispatcherTypesWriter {
  private DispatcherTypesWriter() {}

  public static Source write(
      String packageName, DispatcherTable table, Collection<? extends Element> codecs) {
    JavaText file = new JavaText(new ClassName(packageName, List.of("DispatcherTypes")), Set.of());
    String types = file.imports().api("Types");
    String dataType = file.imports().of("org.apache.spark.sql.types.DataType");
    String cases = String.join(", ", table.types().stream().map(SqlType::name).toList());
    return file.open("public final class DispatcherTypes")
        .line("private DispatcherTypes() {}")
        .blank()
        .line("/** Whether the type, and every type inside it, has a codec. */")
        .open("public static boolean isSupportedDataType(" + dataType + " type)")
        .open("return switch (" + types + ".token(type))")
        .line("case " + cases + " ->")
        .continued(
            types + ".members(type).stream().allMatch(DispatcherTypes::isSupportedDataType);")
        .line("default -> false;")
        .close(";")
        .close()
        .close()
        .finish(codecs);
  }
}
