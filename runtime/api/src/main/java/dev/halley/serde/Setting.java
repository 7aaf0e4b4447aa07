package dev.halley.serde;

import java.util.function.Function;

/**
 * The declaration of one setting.
 *
 * @param expected what a valid value looks like, to complete "must be ..."
 * @param parser throws {@link IllegalArgumentException} on a bad value
 */
public record Setting<T>(
    String key, String defaultValue, String expected, Function<String, T> parser, String doc) {
  /** Marks the place in a key that stands for a serde's class name. */
  public static final String CLASS = "<Class>";

  /** This setting, for one serde. */
  public Setting<T> forClass(String className) {
    return new Setting<>(key.replace(CLASS, className), defaultValue, expected, parser, doc);
  }

  /** Reads a value, or throws an error that names the key. */
  public T parse(String value) {
    try {
      return parser.apply(value.trim());
    } catch (IllegalArgumentException e) {
      throw new Settings.BadValue(key + " must be " + expected + ", but is '" + value + "'", e);
    }
  }
}
