package dev.halley.planner;

import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Setting;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import java.util.Optional;

/** Applies the settings that turn serdes on and off. */
final class Switches {
  private Switches() {}

  /** A serde's level for a node, with an incompatible one made compatible if the user allows it. */
  @SuppressWarnings("unchecked") // The registry found the serde by the node's class.
  static <W> SupportLevel<W> levelOf(
      NodeSerde<?, W> serde, Object node, Settings settings, Setting<Boolean> allowIncompatible) {
    SupportLevel<W> level =
        SerdeFailure.blaming(
            serde, () -> ((NodeSerde<Object, W>) serde).getSupportLevel(node, settings));
    return level instanceof SupportLevel.Incompatible<W> incompatible
            && settings.get(allowIncompatible.forClass(serde.getClassName()))
        ? new SupportLevel.Compatible<>(incompatible.conversion())
        : level;
  }

  /** The reason, if {@code setting} is off. */
  static Optional<Reason> turnedOff(Setting<Boolean> setting, Object node, Settings settings) {
    return settings.get(setting)
        ? Optional.empty()
        : Optional.of(
            Reason.of(Reason.Code.DISABLED, node, setting.key() + " is false")
                .remediedBy(new Remedy.Set(setting.key(), "true", "")));
  }
}
