package dev.halley.annotations;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** A kind of Spark SQL type, or a group of them. */
public enum SqlType {
  NULL,
  BOOLEAN,
  BYTE,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DECIMAL,
  /** A string that compares by its bytes. */
  STRING,
  /** A string with any collation but {@code UTF8_BINARY}. */
  COLLATED_STRING,
  BINARY,
  DATE,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  TIME,
  YEAR_MONTH_INTERVAL,
  DAY_TIME_INTERVAL,
  CALENDAR_INTERVAL,
  ARRAY,
  MAP,
  STRUCT,
  VARIANT,
  /** Geometry and geography. */
  SPATIAL,
  /** A user-defined type, such as an ML vector. No function of the type that stores it applies. */
  USER_DEFINED,
  /** A JVM object, or any type that has no other token. */
  OBJECT,

  /** Byte, short, int and long. */
  INTEGRAL(BYTE, SHORT, INT, LONG),
  /** Float and double. */
  FLOATING(FLOAT, DOUBLE),
  /** {@link #INTEGRAL}, {@link #FLOATING} and decimal. */
  NUMERIC(INTEGRAL, FLOATING, DECIMAL),
  /** The types without members that the engine can compare. */
  ATOMIC(
      NULL,
      BOOLEAN,
      NUMERIC,
      STRING,
      BINARY,
      DATE,
      TIMESTAMP,
      TIMESTAMP_NTZ,
      TIME,
      YEAR_MONTH_INTERVAL,
      DAY_TIME_INTERVAL),
  /** {@link #ATOMIC} types, and arrays and structs of them. */
  ORDERED(ATOMIC, ARRAY, STRUCT),
  /** All that the engine can hold and pass along, whether or not it can compare them. */
  CARRIED(ORDERED, MAP, COLLATED_STRING, CALENDAR_INTERVAL, VARIANT, USER_DEFINED);

  @SuppressWarnings("ImmutableEnumChecker") // The array never leaves this class.
  private final SqlType[] members;

  SqlType(SqlType... members) {
    this.members = members;
  }

  /** Replaces each group by the types in it. */
  public static Set<SqlType> expand(Collection<SqlType> tokens) {
    Set<SqlType> types = EnumSet.noneOf(SqlType.class);
    for (SqlType token : tokens) {
      if (token.isGroup()) {
        types.addAll(expand(Arrays.asList(token.members)));
      } else {
        types.add(token);
      }
    }
    return types;
  }

  public boolean isGroup() {
    return members.length > 0;
  }

  public boolean isContainer() {
    return this == ARRAY || this == MAP || this == STRUCT;
  }

  /** The token as manifests and messages spell it, such as {@code timestamp_ntz}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
