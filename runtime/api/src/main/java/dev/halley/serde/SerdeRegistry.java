package dev.halley.serde;

import java.util.List;

/**
 * The serdes of one compilation. The processor writes it, and {@code ServiceLoader} finds it by
 * this name, in a jar of any release.
 */
public interface SerdeRegistry {
  /**
   * One serde for one key. The rest is as in {@link SerdeKey}.
   *
   * @param serdeClass the generated class, whose constructor takes the next name and the key
   * @param settingName the name under which settings address it
   */
  record Entry(
      String serdeClass, String settingName, String nodeClass, String target, String method) {}

  List<Entry> entries();

  /** The fingerprint of the kernel manifest against which the serdes were checked. */
  String manifestFingerprint();
}
