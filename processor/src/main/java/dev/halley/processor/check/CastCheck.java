package dev.halley.processor.check;

import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.BYTE;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.FLOAT;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.NULL;
import static dev.halley.annotations.SqlType.SHORT;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A declared cast keeps every value. */
public final class CastCheck {
  /** A float has 24 bits of mantissa and a double 53, so neither holds the integer of its size. */
  private static final Map<SqlType, Set<SqlType>> WIDER =
      Map.of(
          NULL, Set.of(BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL, STRING, BINARY),
          BOOLEAN, Set.of(BYTE, SHORT, INT, LONG),
          BYTE, Set.of(SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL),
          SHORT, Set.of(INT, LONG, FLOAT, DOUBLE, DECIMAL),
          INT, Set.of(LONG, DOUBLE, DECIMAL),
          LONG, Set.of(DECIMAL),
          FLOAT, Set.of(DOUBLE),
          STRING, Set.of(BINARY));

  private CastCheck() {}

  static boolean isLossless(SqlType from, SqlType to) {
    return from == to || WIDER.getOrDefault(from, Set.of()).contains(to);
  }

  public static List<Finding.Located> check(SerdeModel serde) {
    List<Finding.Located> findings = new ArrayList<>();
    for (Overload overload : serde.overloads()) {
      for (Parameter parameter : overload.declared()) {
        SqlType to = parameter.castTo();
        if (to == null) {
          continue;
        }
        List<SqlType> lossy =
            parameter.types().tokens().stream().filter(from -> !isLossless(from, to)).toList();
        if (!lossy.isEmpty()) {
          findings.add(
              Message.LOSSY_CAST.with(Words.types(lossy), to.spelling()).at(overload.place()));
        }
      }
    }
    return findings;
  }
}
