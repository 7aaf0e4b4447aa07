<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-native</artifactId>
  <name>${project.artifactId}</name>
  <description>The Rust engine, with the manifest of its kernels</description>

  <properties>
    <skipRustTests>${skipTests}</skipRustTests>
  </properties>

  <profiles>
    <!-- The portable libraries, which release/build has made, replace this machine's. -->
    <profile>
      <id>release</id>
      <build>
        <resources>
          <resource>
            <directory>${project.basedir}/target/portable</directory>
          </resource>
        </resources>
        <plugins>
          <plugin>
            <artifactId>maven-resources-plugin</artifactId>
            <configuration>
              <overwrite>true</overwrite>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>cargo</executable>
          <environmentVariables>
            <CARGO_TARGET_DIR>${cargo.target}</CARGO_TARGET_DIR>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>cargo-build</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>build --release --locked --workspace</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>export-manifest</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${cargo.target}/release/halley-export</executable>
              <arguments>
                <argument>${project.build.outputDirectory}</argument>
                <argument>${project.build.directory}/generated-sources/kernels</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/kernels</sourceRoot>
            </configuration>
          </execution>
          <execution>
            <id>cargo-test</id>
            <phase>test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${skipRustTests}</skip>
              <commandlineArgs>test --release --locked --workspace</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
