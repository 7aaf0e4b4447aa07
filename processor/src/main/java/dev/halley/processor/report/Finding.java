package dev.halley.processor.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One diagnostic: a headline that states the problem, notes that give the evidence, and a fix.
 *
 * @param arguments what the message's templates refer to
 */
public record Finding(Message message, List<Object> arguments, List<String> notes) {
  public Finding note(String note) {
    List<String> more = new ArrayList<>(notes);
    more.add(note);
    return new Finding(message, arguments, List.copyOf(more));
  }

  public Located at(Place place) {
    return new Located(this, place);
  }

  /** A finding about a declaration. */
  public record Located(Finding finding, Place place) {}

  public String text() {
    String code = message.code().id();
    StringBuilder text = new StringBuilder("[" + code + "] " + fill(message.headline()));
    notes.forEach(note -> text.append("\nnote: ").append(note));
    message.code().why().ifPresent(why -> text.append("\nnote: ").append(why));
    text.append("\nhelp: ").append(fill(message.help()));
    return text.append("\nsee: docs/errors.md#").append(code.toLowerCase(Locale.ROOT)).toString();
  }

  private String fill(String template) {
    return String.format(Locale.ROOT, template, arguments.toArray());
  }
}
