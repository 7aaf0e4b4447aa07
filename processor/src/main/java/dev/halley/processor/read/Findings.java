package dev.halley.processor.read;

import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;

/** What reading one serde turned up. */
public final class Findings {
  private final List<Finding.Located> found = new ArrayList<>();

  public List<Finding.Located> all() {
    return found;
  }

  void add(Place place, Message message, Object... arguments) {
    found.add(message.with(arguments).at(place));
  }

  void add(Element element, Message message, Object... arguments) {
    add(Place.of(element), message, arguments);
  }

  /** The text of a reason, which must have some. */
  String reason(Mirror annotation, String attribute) {
    String reason = annotation.string(attribute);
    if (annotation.has(attribute) && reason.isBlank()) {
      add(annotation.place(attribute), Message.BLANK_REASON);
    }
    return reason;
  }
}
