<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.halley</groupId>
    <artifactId>halley</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>halley-annotations</artifactId>
  <name>${project.artifactId}</name>
  <description>The annotations and type tokens with which serdes declare their support</description>
</project>
