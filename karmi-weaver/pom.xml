<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.javaparty</groupId>
    <artifactId>javaparty-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <!-- Its methods take ASM's types, so it is not renamed here. The jars of jpc and of the agent each hold a renamed copy. -->
  <artifactId>karmi-weaver</artifactId>
  <description>Rewrites bytecode so that several remote calls travel in one message.</description>

  <properties>
    <module.name>karmi.weaver</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-reference</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
