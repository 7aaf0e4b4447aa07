package dev.halley.lakes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Draws statements that change the rows or the columns of a table. */
final class Changes {
  static final String TABLE = "<table>";

  private static final Map<String, String> VALUES =
      Map.of(
          "INT", "CAST(nullif(id % 97, 5) AS INT)",
          "BIGINT", "id * 5000000000",
          "FLOAT", "CAST(id / 7 AS FLOAT)",
          "DOUBLE", "id / 3",
          "STRING", "repeat('é', CAST(id % 4 AS INT)) || nullif(id % 9, 2)",
          "DECIMAL(7,2)", "CAST(id / 4 AS DECIMAL(7,2))",
          "DECIMAL(22,2)", "CAST(id * 12345678901.23 AS DECIMAL(22,2))",
          "TIMESTAMP", "timestamp_seconds(id * 86399 - 1000000)",
          "ARRAY<STRUCT<x: BIGINT>>", "array(named_struct('x', id), NULL)");
  private static final Map<String, String> WIDER =
      Map.of("INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL(7,2)", "DECIMAL(22,2)");

  private final Random dice;
  private final Map<String, String> columns = new LinkedHashMap<>();

  /** Every kind of change is drawn once before any is drawn again. */
  private final List<Supplier<String>> deck = new ArrayList<>();

  private int rows;

  Changes(long seed) {
    dice = new Random(seed);
    columns.put("c0", "INT");
    columns.put("c1", "STRING");
    columns.put("c2", "FLOAT");
    columns.put("c3", "DECIMAL(7,2)");
    deck.addAll(List.of(this::update, this::merge, this::delete, this::insert));
  }

  String create(String table, String provider, String properties) {
    String declared =
        columns.entrySet().stream()
            .map(column -> column.getKey() + " " + column.getValue())
            .collect(Collectors.joining(", "));
    return "CREATE TABLE %s (id BIGINT, p BIGINT, %s) USING %s PARTITIONED BY (p) TBLPROPERTIES (%s)"
        .formatted(table, declared, provider, properties);
  }

  String next() {
    if (deck.isEmpty()) {
      deck.addAll(List.of(this::insert, this::delete, this::update, this::merge));
      deck.addAll(List.of(this::add, this::drop, this::rename, this::widen));
      Collections.shuffle(deck, dice);
    }
    return deck.remove(deck.size() - 1).get();
  }

  /** It always keeps some rows of the table, and lets statistics skip others. */
  String condition() {
    int from = dice.nextInt(rows);
    return "(id >= %d AND id < %d AND id %% %d = 0) OR id < 3"
        .formatted(from, from + 100 + dice.nextInt(300), 1 + dice.nextInt(3));
  }

  private String insert() {
    int from = rows;
    rows += 400 + dice.nextInt(800);
    return "INSERT INTO " + TABLE + " " + source(from, rows);
  }

  private String delete() {
    return "DELETE FROM %s WHERE id > %d AND id %% %d = 1"
        .formatted(TABLE, dice.nextInt(rows), 2 + dice.nextInt(9));
  }

  private String update() {
    String column = pick(List.copyOf(columns.keySet()));
    return "UPDATE %s SET %s = %s WHERE %s"
        .formatted(
            TABLE, column, VALUES.get(columns.get(column)).replace("id", "(id + 1)"), condition());
  }

  private String merge() {
    int from = dice.nextInt(rows);
    rows += 50;
    return """
        MERGE INTO %s t USING (%s) s ON t.id = s.id
        WHEN MATCHED AND s.id %% 5 = 4 THEN DELETE
        WHEN MATCHED AND s.id %% 5 = 1 THEN UPDATE SET *
        WHEN NOT MATCHED THEN INSERT *"""
        .formatted(TABLE, source(from, rows));
  }

  private String add() {
    String name = freeName();
    columns.put(name, pick(VALUES.keySet().stream().sorted().toList()));
    return "ALTER TABLE %s ADD COLUMN %s %s".formatted(TABLE, name, columns.get(name));
  }

  private String drop() {
    String name = pick(List.copyOf(columns.keySet()));
    columns.remove(name);
    return "ALTER TABLE %s DROP COLUMN %s".formatted(TABLE, name);
  }

  private String rename() {
    String from = pick(List.copyOf(columns.keySet()));
    String to = freeName();
    Map<String, String> before = new LinkedHashMap<>(columns);
    columns.clear();
    before.forEach((name, type) -> columns.put(name.equals(from) ? to : name, type));
    return "ALTER TABLE %s RENAME COLUMN %s TO %s".formatted(TABLE, from, to);
  }

  private String widen() {
    List<String> narrow =
        columns.keySet().stream().filter(name -> WIDER.containsKey(columns.get(name))).toList();
    if (narrow.isEmpty()) {
      return add();
    }
    String name = pick(narrow);
    columns.put(name, WIDER.get(columns.get(name)));
    return "ALTER TABLE %s ALTER COLUMN %s TYPE %s".formatted(TABLE, name, columns.get(name));
  }

  /** Old files may still have a column of this name. */
  private String freeName() {
    int number = 0;
    while (columns.containsKey("c" + number)) {
      number++;
    }
    return "c" + number;
  }

  private String source(int from, int to) {
    String values =
        columns.entrySet().stream()
            .map(column -> VALUES.get(column.getValue()) + " AS " + column.getKey())
            .collect(Collectors.joining(", "));
    return "SELECT id, nullif(id %% 2, 0) AS p, %s FROM range(%d, %d, 1, 1)"
        .formatted(values, from, to);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(dice.nextInt(choices.size()));
  }
}
