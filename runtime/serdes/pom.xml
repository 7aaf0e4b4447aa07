<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-runtime</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-serdes</artifactId>
  <name>${project.artifactId}</name>
  <description>Halley's own serdes</description>

  <properties>
    <show>package</show>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-exec</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-processor</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only to name the classes of these modules' functions. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-avro_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-protobuf_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Maven notices a changed dependency only in the run that changed it. This makes any later run check the serdes against new type tables too. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>notice-new-tables</id>
            <phase>process-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <property name="tables" location="${project.build.directory}/tables"/>
                <concat destfile="${tables}.new">
                  <javaresource name="dev/halley/tables/kernels.json" classpathref="maven.compile.classpath"/>
                  <javaresource name="dev/halley/tables/dispatcher.json" classpathref="maven.compile.classpath"/>
                </concat>
                <condition property="tables.unchanged">
                  <filesmatch file1="${tables}.new" file2="${tables}.seen"/>
                </condition>
                <delete unless:set="tables.unchanged">
                  <fileset dir="${project.build.outputDirectory}" includes="**/*.class" erroronmissingdir="false"/>
                </delete>
                <move file="${tables}.new" tofile="${tables}.seen"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.halley</groupId>
              <artifactId>halley-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
