<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-runtime</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-tests</artifactId>
  <description>Tests that run queries through the whole plugin</description>

  <properties>
    <!-- .ci/external runs the first, and -Dgroups=slow -DexcludedGroups=none the second. -->
    <excludedGroups>external,slow</excludedGroups>
    <forkCount>2</forkCount>
    <!-- The Hadoop that Spark ships. -->
    <hadoop.version>3.4.2</hadoop.version>
    <aws.version>2.29.52</aws.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
      <exclusions>
        <!-- Half a gigabyte, of which s3a needs the modules below. -->
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>bundle</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>s3-transfer-manager</artifactId>
      <version>${aws.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Spark's test queries and files. The whole jar would also register Spark's fake extensions and sources. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-sql_2.13</artifactId>
                  <version>${spark.version}</version>
                  <classifier>tests</classifier>
                </artifactItem>
              </artifactItems>
              <includes>sql-tests/inputs/**,test-data/**</includes>
              <outputDirectory>${project.build.testOutputDirectory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
