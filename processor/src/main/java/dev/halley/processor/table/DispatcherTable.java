package dev.halley.processor.table;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.halley.annotations.SqlType;
import java.util.Set;
import javax.annotation.processing.Filer;

/** The types that can cross between the engine and the dispatcher. */
public record DispatcherTable(Set<SqlType> types) {
  public static final String PATH = "dev/halley/tables/dispatcher.json";

  public static DispatcherTable load(Filer filer) throws TableException {
    TableFile file = new TableFile(PATH);
    return new DispatcherTable(file.tokens(file.load(filer), "types"));
  }

  public String toJson() {
    JsonArray spellings = new JsonArray();
    types.forEach(type -> spellings.add(type.spelling()));
    JsonObject table = new JsonObject();
    table.addProperty("format", TableFile.FORMAT);
    table.add("types", spellings);
    return table + "\n";
  }
}
