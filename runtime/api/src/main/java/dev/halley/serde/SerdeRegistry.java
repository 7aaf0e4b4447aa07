package dev.halley.serde;

import java.util.List;

/** The serdes of one compilation. The processor writes it, and {@code ServiceLoader} finds it. */
public interface SerdeRegistry {
  List<FunctionSerde<?>> functions();

  List<OperatorSerde<?>> nativeExecs();

  List<SinkSerde<?>> sinks();

  /** The fingerprint of the kernel manifest against which the serdes were checked. */
  String manifestFingerprint();
}
