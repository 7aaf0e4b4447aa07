<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley-runtime</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-spark</artifactId>
  <name>${project.artifactId}</name>
  <description>The planner, the diagnostics and the extension, in the one jar that users add</description>

  <dependencies>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-serdes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-delta</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-iceberg</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-version-4.0</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.halley</groupId>
      <artifactId>halley-version-4.3</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Or the last build's shaded jar would be shaded again, and its old classes would win. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <includes>
                  <include>dev.halley:*</include>
                  <include>com.google.protobuf:protobuf-java</include>
                  <include>org.apache.arrow:arrow-c-data</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>google/protobuf/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.google.protobuf</pattern>
                  <shadedPattern>dev.halley.shaded.protobuf</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/NOTICE-halley</resource>
                  <file>${maven.multiModuleProjectDirectory}/NOTICE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE-halley</resource>
                  <file>${maven.multiModuleProjectDirectory}/LICENSE</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
