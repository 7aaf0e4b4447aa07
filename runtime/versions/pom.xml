<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-runtime</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-versions</artifactId>
  <name>${project.artifactId}</name>
  <description>What differs in the other versions of Spark, and the proof of the serdes against each</description>
  <packaging>pom</packaging>

  <modules>
    <module>spark-4.0</module>
    <module>spark-4.2</module>
    <module>spark-4.3</module>
  </modules>

  <properties>
    <!-- The serdes whose nodes this version lacks. -->
    <absent.serdes>none</absent.serdes>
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
    <!-- Only to name the classes of Hive's UDFs. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.13</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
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
          <executions>
            <!-- Only the processor's verdict counts. The jar holds the serdes as compiled against 4.1. -->
            <execution>
              <id>prove-serdes</id>
              <goals>
                <goal>testCompile</goal>
              </goals>
              <configuration>
                <compileSourceRoots>${project.basedir}/../../serdes/src/main/java</compileSourceRoots>
                <testExcludes>
                  <exclude>${absent.serdes}</exclude>
                  <!-- It converts nothing, and would need two more of each Spark's jars. -->
                  <exclude>**/ModulesDispatched.java</exclude>
                </testExcludes>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <!-- For the option of bin/halley that picks a version. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>provided</includeScope>
                <outputFile>${project.build.directory}/classpath</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
