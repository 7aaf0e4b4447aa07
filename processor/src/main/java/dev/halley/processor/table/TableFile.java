package dev.halley.processor.table;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.halley.annotations.SqlType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;

/** Reads one of the JSON type tables from the class path, and says what is wrong with a bad one. */
record TableFile(String path) {
  static final int FORMAT = 1;

  private static final Map<String, SqlType> TOKENS =
      Arrays.stream(SqlType.values())
          .filter(token -> !token.isGroup())
          .collect(Collectors.toMap(SqlType::spelling, token -> token));

  JsonObject load(Filer filer) throws TableException {
    JsonObject table;
    try (InputStream in =
        filer.getResource(StandardLocation.CLASS_PATH, "", path).openInputStream()) {
      table = parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw fault("is not on the class path");
    }
    String format = member(table, "format").toString();
    if (!format.equals(String.valueOf(FORMAT))) {
      throw fault("has format " + format + ", and this processor reads format " + FORMAT);
    }
    return table;
  }

  JsonObject parse(String text) throws TableException {
    try {
      return object(JsonParser.parseString(text));
    } catch (JsonParseException e) {
      throw malformed("it is not JSON");
    }
  }

  JsonElement member(JsonObject object, String name) throws TableException {
    JsonElement member = object.get(name);
    if (member == null) {
      throw malformed("`" + name + "` is missing");
    }
    return member;
  }

  JsonObject object(JsonElement json) throws TableException {
    if (!json.isJsonObject()) {
      throw malformed(json + " is not an object");
    }
    return json.getAsJsonObject();
  }

  List<JsonElement> list(JsonObject object, String name) throws TableException {
    JsonElement json = member(object, name);
    if (!json.isJsonArray()) {
      throw malformed("`" + name + "` is not a list");
    }
    return json.getAsJsonArray().asList();
  }

  String string(JsonObject object, String name) throws TableException {
    return string(member(object, name));
  }

  List<String> strings(JsonObject object, String name) throws TableException {
    List<String> strings = new ArrayList<>();
    for (JsonElement item : list(object, name)) {
      strings.add(string(item));
    }
    return strings;
  }

  Set<SqlType> tokens(JsonObject object, String name) throws TableException {
    Set<SqlType> tokens = EnumSet.noneOf(SqlType.class);
    for (String spelling : strings(object, name)) {
      tokens.add(token(spelling));
    }
    return tokens;
  }

  SqlType token(String spelling) throws TableException {
    SqlType token = TOKENS.get(spelling);
    if (token == null) {
      throw malformed("`" + spelling + "` is not a type");
    }
    return token;
  }

  TableException malformed(String detail) {
    return fault("is malformed (" + detail + ")");
  }

  TableException fault(String predicate) {
    return new TableException(path, predicate);
  }

  private String string(JsonElement json) throws TableException {
    if (!json.isJsonPrimitive() || !json.getAsJsonPrimitive().isString()) {
      throw malformed(json + " is not a string");
    }
    return json.getAsString();
  }
}
