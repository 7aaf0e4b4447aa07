package dev.halley.processor.check;

import dev.halley.processor.model.NodeKey;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** No two serdes of a compilation claim one registry key. */
public final class KeyCheck {
  private final Map<NodeKey, String> owners = new HashMap<>();

  public List<Finding.Located> claim(SerdeModel serde) {
    List<Finding.Located> findings = new ArrayList<>();
    for (NodeKey key : serde.keys()) {
      String owner = owners.putIfAbsent(key, serde.element().getQualifiedName().toString());
      if (owner != null) {
        findings.add(Message.DUPLICATE_KEY.with(key.settingName(), owner).at(serde.keysPlace()));
      }
    }
    return findings;
  }
}
