<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-runtime</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-lake-tests</artifactId>
  <name>${project.artifactId}</name>
  <description>Tests that need Delta Lake and Iceberg, which all other tests run without</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <excludedGroups>slow</excludedGroups>
    <!-- The Spark that each library is built for. -->
    <delta.spark>4.1</delta.spark>
    <iceberg.spark>4.1</iceberg.spark>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_${delta.spark}_2.13</artifactId>
      <version>${delta.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-${iceberg.spark}_2.13</artifactId>
      <version>${iceberg.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>spark-4.0</id>
      <properties>
        <spark.version>${spark40.version}</spark.version>
        <delta.spark>4.0</delta.spark>
        <iceberg.spark>4.0</iceberg.spark>
      </properties>
      <build>
        <directory>${project.basedir}/target/spark-4.0</directory>
      </build>
    </profile>
    <!-- Iceberg has no build for this one, so its tests are skipped. -->
    <profile>
      <id>spark-4.2</id>
      <properties>
        <spark.version>${spark42.version}</spark.version>
        <delta.spark>4.2</delta.spark>
      </properties>
      <build>
        <directory>${project.basedir}/target/spark-4.2</directory>
      </build>
    </profile>
  </profiles>
</project>
