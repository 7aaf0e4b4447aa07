package dev.halley.processor.write;

import static dev.halley.processor.write.JavaText.quoted;

import dev.halley.processor.model.DispatchChoice;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.NodeKey;
import dev.halley.processor.model.SerdeModel;
import java.util.List;
import java.util.Optional;

/** Writes the final subclass of a serde. */
final class SerdeWriter {
  private final Subclass subclass;
  private final SerdeModel serde;
  private final String name;
  private final JavaText file;
  private final Imports imports;

  private SerdeWriter(Subclass subclass, JavaText file) {
    this.subclass = subclass;
    this.serde = subclass.serde();
    this.name = subclass.name().simpleName();
    this.file = file;
    this.imports = file.imports();
  }

  /** Writes the class, and leaves it open. */
  static void open(Subclass subclass, JavaText file) {
    new SerdeWriter(subclass, file).write();
  }

  private void write() {
    String modifiers = subclass.name().isNested() ? "public static final" : "public final";
    String declarations = imports.api("declared.Declarations");
    String key = imports.api("SerdeKey");
    String string = imports.of(String.class);
    file.open(modifiers + " class " + name + " extends " + imports.of(serde.element()))
        .line(
            "private static final "
                + declarations
                + " DECLARATIONS = "
                + declarations
                + ".builder()");
    DeclarationsWriter.write(serde, subclass.rows(), file);
    file.blank()
        .line("private final " + key + " key;")
        .line("private final " + string + " className;")
        .blank()
        .open("private " + name + "(" + string + " className, " + key + " key)")
        .line("this.className = className;")
        .line("this.key = key;")
        .close();
    instances(key);
    getter(key + " key()", "key");
    getter(string + " getClassName()", "className");
    getter(declarations + " declarations()", "DECLARATIONS");
    getSupportLevel();
    if (serde.kind() == Kind.EXPRESSION) {
      noDispatchReason(string);
    }
    if (!serde.kind().isFunction() && !serde.isNative()) {
      createExec();
    }
  }

  private void instances(String keyClass) {
    String list = imports.of(List.class);
    file.blank()
        .open("public static " + list + "<" + name + "> instances()")
        .line("return " + list + ".of(");
    int remaining = serde.keys().size();
    for (NodeKey key : serde.keys()) {
      String parts =
          String.join(", ", quoted(key.nodeClass()), quoted(key.target()), quoted(key.method()));
      String arguments = quoted(key.settingName()) + ", new " + keyClass + "(" + parts + ")";
      file.continued("new " + name + "(" + arguments + (--remaining == 0 ? "));" : "),"));
    }
    file.close();
  }

  private void getter(String signature, String value) {
    file.blank().override(signature).line("return " + value + ";").close();
  }

  private void getSupportLevel() {
    String result = imports.api("SupportLevel") + "<" + imports.of(serde.kind().wireForm()) + ">";
    file.blank()
        .override(
            result + " getSupportLevel(" + node() + ", " + imports.api("Settings") + " settings)");
    SupportLevelWriter.write(serde, file);
    file.close();
  }

  private void noDispatchReason(String string) {
    String optional = imports.of(Optional.class);
    getter(
        optional + "<" + string + "> noDispatchReason()",
        serde.dispatch() instanceof DispatchChoice.Declined declined
            ? optional + ".of(" + quoted(declined.reason()) + ")"
            : optional + ".empty()");
  }

  /** Nothing can call it: only a verdict that allows a node can make the {@code Operator}. */
  private void createExec() {
    String plan = imports.of("org.apache.spark.sql.execution.SparkPlan");
    file.blank()
        .override(plan + " createExec(" + node() + ", " + imports.api("Operator") + " operator)")
        .line(
            "throw new "
                + imports.of(IllegalStateException.class)
                + "(className + \" is not native\");")
        .close();
  }

  private String node() {
    return imports.of(serde.node()) + " node";
  }
}
