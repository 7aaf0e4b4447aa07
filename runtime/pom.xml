<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-runtime</artifactId>
  <name>${project.artifactId}</name>
  <description>What runs in Spark's JVM</description>
  <packaging>pom</packaging>

  <modules>
    <module>api</module>
    <module>arrow</module>
    <module>exec</module>
    <module>serdes</module>
    <module>delta</module>
    <module>iceberg</module>
    <module>versions</module>
    <module>plugin</module>
    <module>testkit</module>
    <module>outside</module>
    <module>tests</module>
    <module>lake-tests</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
