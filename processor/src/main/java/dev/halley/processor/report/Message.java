package dev.halley.processor.report;

import java.util.List;

/** The wording of every diagnostic: a headline and a fix, as formats over the same arguments. */
public enum Message {
  NOT_A_SERDE(
      Code.SERDE_SHAPE,
      "%s extends none of the serde classes",
      "extend ExpressionSerde, AggregateSerde, WindowSerde, GeneratorSerde, OperatorSerde or"
          + " SinkSerde, and give it a type argument"),
  NOT_EXTENSIBLE(
      Code.SERDE_SHAPE,
      "the processor cannot write a subclass of %s, because it %s",
      "make it an abstract class that is top-level or static, not private or generic, and needs no"
          + " constructor arguments"),
  UNIMPLEMENTED(
      Code.SERDE_SHAPE, "%s does not implement %s()", "implement %2$s(); it is not generated"),
  WRONG_NODE_CLASS(
      Code.SERDE_SHAPE,
      "no node that reaches this serde can be of the class %s, because it %s",
      "list concrete subclasses of %3$s in `of`"),
  NO_NODE_CLASS(Code.SERDE_SHAPE, "`of` is empty", "list the Catalyst classes that it covers"),
  INVOKE_KEY(
      Code.SERDE_SHAPE,
      "`target` and `method` go together here",
      "give `target` with any `method`, and both for StaticInvoke and Invoke"),
  NO_WRAPPED(
      Code.SERDE_SHAPE,
      "nothing says where a %s keeps its `target`",
      "override `wrapped`, perhaps with a helper of `Wrapped`"),

  HAND_WRITTEN(
      Code.HAND_WRITTEN,
      "%s() is written by hand",
      "delete it; declare types with @AcceptsTypes, and conditions with @Unsupported predicates"),

  HAND_KEPT_REGISTRY(
      Code.HAND_WRITTEN,
      "%s is a registry that is kept by hand",
      "delete it; a class with @Serde is registered by existing"),

  REFUSES(
      Code.CONVERT_REFUSES,
      "%s() can reject an input that the declarations accept: it %s",
      "move the condition into an @Unsupported predicate, or take the value from a @Requires"
          + " extractor"),
  UNPROVED_CALL(
      Code.CONVERT_CALLS_UNPROVED,
      "%s() uses %s, which is not proved total",
      "compute the value in an extractor, or mark the method @Total if it is yours"),
  UNPROVED_BODY(
      Code.CONVERT_CALLS_UNPROVED,
      "%s() must be total, but %s",
      "give it a body in Java, and make it static, private or final"),
  NO_RECEIPT(
      Code.CONVERT_CALLS_UNPROVED,
      "%s() uses %s, which says @Total but was compiled without the processor",
      "run halley-processor on the module that holds it"),
  INHERITED_UNPROVED(
      Code.CONVERT_CALLS_UNPROVED,
      "convert() is inherited from %s, which was compiled without the processor",
      "run halley-processor on the module that holds it"),
  UNPROVED_CONSTRUCT(
      Code.CONVERT_CALLS_UNPROVED,
      "%s() %s, which the proof does not follow",
      "use a record, a lambda or a @Total method"),
  DISPATCHES(
      Code.CONVERT_DISPATCHES,
      "%s() reaches the dispatcher through %s",
      "declare the condition with @Unsupported, and add @CodegenDispatchFallback to the serde"),
  READS_STATE(
      Code.CONVERT_READS_STATE,
      "%s() %s",
      "read it in an extractor, which may take the Settings, and accept the value as a parameter"),

  SEVERAL_CONVERTS(
      Code.CONVERT_SIGNATURE, "%s has more than one convert()", "keep one, and branch inside it"),
  CONVERT_SHAPE(
      Code.CONVERT_SIGNATURE,
      "convert() %s",
      "declare it as `%2$s convert(...)`: not private, abstract or generic, and without `throws`"),
  UNBOUND_PARAMETER(
      Code.CONVERT_SIGNATURE,
      "nothing supplies the parameter `%s` of convert()",
      "add an extractor named %1$s()%2$s"),
  PARAMETER_TYPE(
      Code.CONVERT_SIGNATURE,
      "the parameter `%s` is %s, but its extractor gives %s",
      "give the parameter the type %3$s"),
  NODE_IN_CONVERT(
      Code.CONVERT_SIGNATURE,
      "the parameter `%s` hands %s to convert(), which could then test what the decision did not",
      "extract plain values or records, and pass those"),
  CONVERT_ARITY(
      Code.CONVERT_SIGNATURE,
      "convert() takes %s, but this overload has %s",
      "take one Expr for each argument, or one List<Expr> for those that vary"),

  EXTRACTOR_SHAPE(
      Code.EXTRACTOR_SIGNATURE,
      "%s() %s",
      "declare it as `static %3$s %1$s(%4$s node)`, with an optional second parameter Settings"),
  NOT_A_CONSTANT(
      Code.EXTRACTOR_SIGNATURE,
      "a plain call passes the value of %s() as a constant, and %s cannot be one",
      "return boolean, int, long, double, String, byte[], Constant, ZoneId, String[], double[] or PortableRegex, or write a convert()"),
  EXTRACTOR_BUILDS(
      Code.EXTRACTOR_BUILDS,
      "%s() %s",
      "return a plain value or an Input, and leave building to convert() and dispatching to"
          + " @CodegenDispatchFallback"),

  BLANK_REASON(
      Code.BAD_REASON, "the reason is blank", "say what is missing, in a clause a user can act on"),
  BAD_REMEDY(
      Code.BAD_REASON,
      "the remedy `%s` is not a setting",
      "write it as key=value, or give it as `advice`"),
  TWO_REMEDIES(Code.BAD_REASON, "a reason has both a remedy and advice", "keep one of them"),
  UNKNOWN_SETTING(Code.BAD_REASON, "neither Spark nor Halley has the setting `%s`", "%2$s"),
  FALSE_REASON(
      Code.BAD_REASON,
      "the reason blames the kernel, but `%s` takes %s",
      "accept %2$s, or give the true reason"),
  DUPLICATE_KEY(
      Code.DUPLICATE_KEY,
      "%s is already claimed by %s",
      "keep one serde for it, with an overload for each form"),

  BOTH_CHOICES(
      Code.CONTRADICTION, "@NoDispatch contradicts @CodegenDispatchFallback", "keep one of them"),
  NO_TYPES(
      Code.CONTRADICTION,
      "this argument accepts no type",
      "list its types, or tie it to another argument"),
  NO_COLUMN_TYPES(
      Code.CONTRADICTION,
      "%s accepts no column",
      "add @AcceptsTypes; CARRIED takes all that the engine can hold"),
  NOT_CARRIED(
      Code.CONTRADICTION,
      "the engine cannot hold %s",
      "remove it, and explain the gap with @Unsupported(types = ...)"),
  SEVERAL_TIES(
      Code.CONTRADICTION,
      "this argument is tied more than once",
      "keep one of sameAs, elementOf and keyOf"),
  LOOSE_TIE(
      Code.CONTRADICTION,
      "the argument at position %s %s",
      "tie it to an argument that does; positions count from zero"),
  SEVERAL_CASTS(
      Code.CONTRADICTION,
      "`castTo` names more than one type",
      "write one overload for each target"),
  LAMBDA_AS_VALUE(
      Code.CONTRADICTION,
      "a lambda can be neither constant nor cast",
      "remove one of the attributes"),
  BAD_ARITY(Code.CONTRADICTION, "%s is not an arity", "give a number from 1 to %2$s, or VARIADIC"),
  IDLE_PRECISION(
      Code.CONTRADICTION,
      "`maxPrecision` bounds nothing",
      "give a number from 1 to 38, on an argument that accepts decimals"),
  IDLE_MEMBERS(
      Code.CONTRADICTION,
      "`%s` describes the inside of a container, and none is accepted",
      "remove it, or accept a container"),
  IDLE_ATTRIBUTE(Code.CONTRADICTION, "`%s` has no meaning %s", "remove `%1$s`"),
  FOREIGN_MODE(
      Code.CONTRADICTION,
      "this overload names a mode that the serde does not have",
      "add it to @Serde(modes = ...)"),
  NO_MODE_EXTRACTOR(
      Code.CONTRADICTION,
      "nothing tells which of these modes a node is in",
      "add a @Mode extractor"),
  SEVERAL_ROLES(
      Code.CONTRADICTION,
      "%s() has more than one role",
      "keep one of @Requires, @Extracts, @Mode and @Arguments"),
  SAME_NAME(
      Code.CONTRADICTION,
      "%s() takes the place of an extractor or predicate of the same name",
      "rename one"),
  SAME_ROLE(
      Code.CONTRADICTION,
      "%s() and %s() have the same annotation, which a serde has once",
      "remove one"),
  NOTHING_TO_RUN(
      Code.CONTRADICTION,
      "these types are accepted, but there is neither a kernel nor a convert() for them",
      "name a kernel, write convert(), or remove the declaration"),
  NEVER_NATIVE(
      Code.CONTRADICTION,
      "@Unsupported without types says that nothing runs natively, but %s has a native route",
      "give it `types`, or move it onto a predicate"),
  ACCEPTED_AND_UNSUPPORTED(
      Code.CONTRADICTION,
      "%s is declared unsupported, but @AcceptsTypes always accepts it",
      "remove it from one of them; @Unsupported explains a gap, and does not make one"),
  INCOMPATIBLE_NOT_ACCEPTED(
      Code.CONTRADICTION,
      "%s is declared incompatible, but never runs natively",
      "accept it, or declare it @Unsupported"),
  SHADOWED(
      Code.CONTRADICTION,
      "this overload is never chosen, because an earlier one takes all that it does",
      "remove it, or narrow the earlier one"),

  UNKNOWN_KERNEL(Code.UNKNOWN_KERNEL, "the manifest has no kernel `%s`", "%2$s"),
  WRONG_KERNEL_KIND(
      Code.UNKNOWN_KERNEL, "`%s` is of the kind %s, not %s", "name a kernel of the kind %3$s"),
  NO_ROW_DISPATCHABLE(
      Code.NO_KERNEL_ROW,
      "the kernel `%s` has no row for %s",
      "the dispatcher takes %3$s, so drop it from this declaration and @CodegenDispatchFallback will"
          + " do"),
  NO_ROW(
      Code.NO_KERNEL_ROW,
      "the kernel `%s` has no row for %s",
      "the dispatcher cannot take %3$s here, so widen the kernel or declare a cast; if you drop it"
          + " from this declaration, its operator stays on Spark"),
  NO_ROW_OF_RESULT(
      Code.NO_KERNEL_ROW,
      "the kernel `%s` takes these arguments, but has no row for %s",
      "list in `result` only what its rows give, or name another kernel"),
  NO_ROW_OF_FORM(
      Code.NO_KERNEL_ROW,
      "the kernel `%s` has no row %s",
      "declare only what its rows take, or add the row to the kernel"),

  UNDECLARED_KERNEL(
      Code.UNDECLARED_KERNEL,
      "%s() calls the kernel `%s`, which is not declared",
      "add @Calls(kernel = \"%2$s\") to %3$s"),
  COMPUTED_KERNEL(
      Code.UNDECLARED_KERNEL,
      "%s() calls a kernel whose name is not known at compile time",
      "pass a constant of Kernels, and branch on an enum or a boolean to choose between several"),
  UNDECLARED_ARGUMENTS(
      Code.UNDECLARED_ARGUMENTS,
      "convert() passes %s to the kernel `%s`, which is not declared",
      "pass what is declared, or add a @Calls with these arguments"),
  LOSSY_CAST(
      Code.LOSSY_CAST,
      "a cast from %s to %s can lose information",
      "cast to a type that holds every value, or leave %1$s to the dispatcher"),

  NO_DISPATCH_CHOICE(
      Code.NO_DISPATCH_CHOICE,
      "%s would take its whole operator back to Spark for %s",
      "add @CodegenDispatchFallback, or @NoDispatch(reason = ...) if the dispatcher must not run it"),
  DISPATCHER_LACKS_TYPE(
      Code.DISPATCHER_LACKS_TYPE,
      "the dispatcher does not take %s",
      "widen the kernel or declare a cast; or write @CodegenDispatchFallback({%2$s}), and %1$s stays on Spark"),
  NOTHING_TO_RESCUE(
      Code.NOTHING_TO_RESCUE,
      "@CodegenDispatchFallback can rescue nothing: the only gap is %s, which the dispatcher does not take",
      "widen the kernel or declare a cast, or replace the annotation with @NoDispatch"),
  UNEVALUABLE(
      Code.NOTHING_TO_RESCUE,
      "@CodegenDispatchFallback can rescue nothing: Spark has no code that evaluates %s",
      "replace the annotation with @NoDispatch"),
  ONLY_EXPRESSIONS_DISPATCH(
      Code.NOTHING_TO_RESCUE,
      "@CodegenDispatchFallback can rescue nothing: the dispatcher runs only scalar expressions",
      "remove the annotation"),
  WIDER_KERNEL(
      Code.WIDER_KERNEL,
      "the kernel `%s` also takes %s, which no serde accepts",
      "accept it, or say why not in @Unsupported(types = ...) or @Serde(narrowerBecause = ...)"),

  BAD_TABLE(
      Code.BAD_TABLE,
      "%s %s, so no serde can be checked",
      "put Halley's jar on the class path, in the same version as the processor"),
  DUPLICATE_CODEC(
      Code.BAD_TABLE, "%s already has the codec %s", "keep one @Dispatches for each type"),
  NO_TREE_API(
      Code.CANNOT_CHECK,
      "this compiler has no Tree API, so convert() cannot be proved total",
      "compile with javac"),
  UNREADABLE(
      Code.CANNOT_CHECK,
      "%s cannot be checked, because %s refers to a class that is missing",
      "add that class to the class path"),
  CANNOT_WRITE(
      Code.CANNOT_CHECK, "cannot write %s: %s", "clean the build's output, and compile again"),
  MISPLACED(
      Code.MISPLACED,
      "@%s has no effect here",
      "put it on a serde or its base class, or on an extractor or predicate of one"),
  KEYS_WITHOUT_INPUT(
      Code.MISPLACED,
      "@AcceptsTypes describes the expressions that an extractor names, and this one names none",
      "return an Input, or move the annotation to the class"),
  UNREAD_FIELD(
      Code.UNREAD_FIELD,
      "%s never reads %s of %s",
      "read it in an extractor, a predicate or a @Mode; or, if it makes no difference, add @Ignores(field = %4$s, reason = \"...\")"),
  DROPPED_CHILD(
      Code.UNUSED,
      "%s drops %s of %s",
      "pass the child as an argument, or read it in an extractor; or, if it makes no difference, add @Ignores(field = %4$s, reason = \"...\")"),
  IDLE_IGNORES(Code.UNUSED, "`%s` is said to be ignored, but %s", "remove it from @Ignores"),
  UNUSED_MODE(
      Code.UNUSED,
      "the mode from %s() never reaches a kernel",
      "give convert() the parameter `EvalMode %1$s`, and pass it to Exprs.call"),
  UNUSED_EXTRACTOR(
      Code.UNUSED,
      "nothing uses the value of %s()",
      "give convert() a parameter named %1$s; a method that only refuses is an @Unsupported predicate"),
  UNUSED_PARAMETER(
      Code.UNUSED,
      "convert() never uses its parameter `%s`",
      "use it or remove it; @Arguments leaves an argument out"),
  UNUSED_KERNEL(
      Code.UNUSED,
      "the kernel `%s` is declared, but %s never calls it",
      "call it, or remove the declaration"),
  LOST_ANNOTATION(
      Code.UNUSED,
      "%s() takes the node, but has no annotation, and nothing calls it",
      "mark it @Unsupported, @Requires, @Extracts, @Mode or @Arguments, or delete it"),
  WRONG_ENCODING(
      Code.WRONG_CONSTANT,
      "the kernel `%s` takes %s at position %s",
      "pass that there; docs/kernels.md lists the kernel's parameters"),
  WRONG_PLACE(
      Code.WRONG_CONSTANT,
      "the value of %s() would be the parameter `%s` of the kernel `%s`",
      "the kernel takes (%4$s), so give the extractors these names, and pass them in this order");

  private final Code code;
  private final String headline;
  private final String help;

  Message(Code code, String headline, String help) {
    this.code = code;
    this.headline = headline;
    this.help = help;
  }

  public Finding with(Object... arguments) {
    return new Finding(this, List.of(arguments), List.of());
  }

  public Code code() {
    return code;
  }

  String headline() {
    return headline;
  }

  String help() {
    return help;
  }
}
