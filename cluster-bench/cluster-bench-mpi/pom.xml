<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.javaparty</groupId>
    <artifactId>javaparty-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cluster-bench-mpi</artifactId>
  <description>The benchmarks that need Open MPI's Java bindings.</description>

  <dependencies>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>cluster-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-transport-mpi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-transport-shm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>pl.edu.icm.pcj</groupId>
      <artifactId>pcj</artifactId>
      <version>5.3.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
