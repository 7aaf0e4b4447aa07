package dev.halley.planner;

import dev.halley.serde.Input;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Setting;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A serde's support level for one node, with the user's settings applied.
 *
 * @param conversion null when there are reasons
 */
record Support<W>(@Nullable Input<W> conversion, List<Reason> reasons) {
  @SuppressWarnings("unchecked") // The registry found the serde by the node's class.
  static <W> Support<W> of(
      NodeSerde<?, W> serde, Object node, Settings settings, Setting<Boolean> allowIncompatible) {
    SupportLevel<W> level = ((NodeSerde<Object, W>) serde).getSupportLevel(node, settings);
    if (level instanceof SupportLevel.Compatible<W> compatible) {
      return new Support<>(compatible.conversion(), List.of());
    }
    if (level instanceof SupportLevel.Incompatible<W> incompatible) {
      return settings.get(allowIncompatible.forClass(serde.getClassName()))
          ? new Support<>(incompatible.conversion(), List.of())
          : new Support<>(null, incompatible.reasons());
    }
    return new Support<>(null, ((SupportLevel.Unsupported<W>) level).reasons());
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
