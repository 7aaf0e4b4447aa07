<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-version-4.3</artifactId>
  <name>${project.artifactId}</name>
  <description>What differs in Spark 4.3</description>

  <properties>
    <spark.version>${spark43.version}</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-version-4.2</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
