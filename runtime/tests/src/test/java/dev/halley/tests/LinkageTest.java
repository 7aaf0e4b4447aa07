package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.HalleyPlugin;
import dev.halley.testkit.Differential;
import dev.halley.version.SparkApi;
import dev.halley.version.SparkVersion;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.LdcInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.apache.xbean.asm9.tree.TypeInsnNode;
import org.junit.jupiter.api.Test;

/**
 * One jar serves every Spark, and the JVM links a call only when it first runs. So this holds all
 * of Halley's code against the classes of the Spark under test.
 */
class LinkageTest {
  private final Map<String, ClassNode> classes = new HashMap<>();
  private final Set<String> faults = new TreeSet<>();

  @Test
  void everyClassLinks() throws Exception {
    List<String> names = new ArrayList<>();
    for (Class<?> member : List.of(HalleyPlugin.class, Differential.class)) {
      var place = member.getProtectionDomain().getCodeSource().getLocation().toURI();
      try (ZipFile jar = new ZipFile(new File(place))) {
        Collections.list(jar.entries()).stream()
            .map(ZipEntry::getName)
            .filter(name -> name.endsWith(".class") && !needsOtherJars(name))
            .forEach(name -> names.add(name.replace(".class", "")));
      }
    }
    assertThat(names).contains("dev/halley/exec/HalleyShuffleExchangeExec");
    for (String name : names) {
      ClassNode type = read(name);
      checkInheritance(type);
      type.methods.forEach(method -> check(type, method));
    }
    Set<String> overridden = new HashSet<>();
    for (ClassNode type : lineage(Type.getInternalName(SparkApi.running().getClass())).toList()) {
      type.methods.stream()
          .filter(method -> overridden.add(method.name + method.desc))
          .forEach(method -> check(type, method));
    }
    assertThat(faults).isEmpty();
  }

  private static boolean needsOtherJars(String name) {
    return name.matches(".*/(version/(Spark|Since)4\\d|serdes/(v4\\d|delta|iceberg)/).*")
        || (name.contains("Since41") && !SparkVersion.V4_1.isReached());
  }

  private void checkInheritance(ClassNode type) {
    if ((type.access & Opcodes.ACC_ABSTRACT) != 0) {
      return;
    }
    List<MethodNode> methods = lineage(type.name).flatMap(each -> each.methods.stream()).toList();
    Set<String> unwritten = new HashSet<>();
    methods.stream().filter(LinkageTest::isAbstract).forEach(m -> unwritten.add(m.name + m.desc));
    methods.stream().filter(m -> !isAbstract(m)).forEach(m -> unwritten.remove(m.name + m.desc));
    unwritten.forEach(method -> faults.add(type.name + " does not implement " + method));
  }

  private static boolean isAbstract(MethodNode method) {
    return (method.access & Opcodes.ACC_ABSTRACT) != 0;
  }

  private void check(ClassNode user, MethodNode method) {
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof MethodInsnNode call) {
        require(user, call.owner, call.name + call.desc, call.itf);
      } else if (step instanceof FieldInsnNode field) {
        require(user, field.owner, field.name + field.desc, false);
      } else if (step instanceof TypeInsnNode type && !type.desc.startsWith("[")) {
        read(type.desc);
      } else if (step instanceof LdcInsnNode constant
          && constant.cst instanceof Type type
          && type.getSort() == Type.OBJECT) {
        read(type.getInternalName());
      } else if (step instanceof InvokeDynamicInsnNode lambda) {
        for (Object argument : lambda.bsmArgs) {
          if (argument instanceof Handle call) {
            require(user, call.getOwner(), call.getName() + call.getDesc(), call.isInterface());
          }
        }
      }
    }
  }

  private void require(ClassNode user, String owner, String member, boolean inInterface) {
    if (owner.startsWith("[") || owner.startsWith("java/")) {
      return;
    }
    boolean exists =
        lineage(owner)
            .limit(member.startsWith("<init>") ? 1 : Long.MAX_VALUE)
            .flatMap(
                type ->
                    Stream.concat(
                        type.methods.stream().map(each -> each.name + each.desc),
                        type.fields.stream().map(each -> each.name + each.desc)))
            .anyMatch(member::equals);
    boolean isInterface = (read(owner).access & Opcodes.ACC_INTERFACE) != 0;
    if (!exists || (member.contains("(") && isInterface != inInterface)) {
      faults.add(user.name + " uses " + owner + "." + member);
    }
  }

  /** A class, and then all that it inherits from. */
  private Stream<ClassNode> lineage(String name) {
    ClassNode type = read(name);
    Stream<String> parents =
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
    return Stream.concat(Stream.of(type), parents.flatMap(this::lineage));
  }

  private ClassNode read(String name) {
    return classes.computeIfAbsent(name, this::parse);
  }

  private ClassNode parse(String name) {
    ClassNode type = new ClassNode();
    try (InputStream bytes = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      if (bytes == null) {
        faults.add("there is no class " + name);
      } else {
        boolean isOurs = name.contains("halley/") || name.startsWith("org/apache/arrow/c/");
        new ClassReader(bytes).accept(type, isOurs ? 0 : ClassReader.SKIP_CODE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return type;
  }
}
