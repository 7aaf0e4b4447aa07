<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>halley-kernel</artifactId>
  <name>${project.artifactId}</name>
  <description>The sources of the Rust crate with which authors write kernels of their own</description>

  <build>
    <resources>
      <resource>
        <directory>${project.basedir}</directory>
        <targetPath>halley-kernel</targetPath>
        <includes>
          <include>Cargo.toml</include>
          <include>src/**</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
