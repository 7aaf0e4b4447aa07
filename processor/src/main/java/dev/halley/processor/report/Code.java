package dev.halley.processor.report;

import java.util.Locale;
import java.util.Optional;

/** The rules, each with the number under which the manual lists it. A number is never reused. */
public enum Code {
  SERDE_SHAPE(1),
  HAND_WRITTEN(2),
  CONVERT_REFUSES(
      3,
      "the route is chosen before convert() runs, so neither the dispatcher nor EXPLAIN can see"
          + " this check"),
  CONVERT_CALLS_UNPROVED(4, "convert() may only use code that is known not to fail"),
  CONVERT_DISPATCHES(
      5,
      "a rescue here is unsound: by the time convert() runs, every ancestor has chosen its form in"
          + " the belief that this node is native, and nothing asked whether the dispatcher can"
          + " take it"),
  CONVERT_READS_STATE(6, "what convert() reads for itself played no part in the decision"),
  CONVERT_SIGNATURE(7),
  EXTRACTOR_SIGNATURE(8),
  EXTRACTOR_BUILDS(9, "extractors run while the plan is being decided, before anything is built"),
  BAD_REASON(10),
  DUPLICATE_KEY(11),
  CONTRADICTION(12),
  UNKNOWN_KERNEL(13),
  NO_KERNEL_ROW(14),
  UNDECLARED_KERNEL(15),
  UNDECLARED_ARGUMENTS(16),
  LOSSY_CAST(17),
  NO_DISPATCH_CHOICE(18),
  DISPATCHER_LACKS_TYPE(19),
  NOTHING_TO_RESCUE(20),
  WIDER_KERNEL(21),
  BAD_TABLE(22),
  CANNOT_CHECK(23),
  MISPLACED(24),
  UNREAD_FIELD(
      25,
      "Spark's result may depend on every field, and the kernel sees only what the serde reads"),
  UNUSED(26),
  WRONG_CONSTANT(27);

  private final int number;
  private final String why;

  Code(int number) {
    this(number, "");
  }

  Code(int number, String why) {
    this.number = number;
    this.why = why;
  }

  /** Such as {@code HALLEY012}. */
  public String id() {
    return String.format(Locale.ROOT, "HALLEY%03d", number);
  }

  public boolean isError() {
    return this != WIDER_KERNEL;
  }

  /** What breaking the rule would cost at run time, where that is not plain. */
  Optional<String> why() {
    return why.isEmpty() ? Optional.empty() : Optional.of(why);
  }
}
