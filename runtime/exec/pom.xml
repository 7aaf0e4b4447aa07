<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-runtime</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-exec</artifactId>
  <name>${project.artifactId}</name>
  <description>The plan nodes, and their calls into the engine</description>

  <dependencies>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-arrow</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-native</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- javac reads the stubs in place of Spark's classes, and emits nothing for them. -->
          <compilerArgs combine.children="append">
            <arg>-sourcepath</arg>
            <arg>${project.basedir}/src/main/stubs</arg>
            <arg>-Xprefer:source</arg>
            <arg>-implicit:none</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
