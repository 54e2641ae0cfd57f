<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>shop</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
  </parent>
  <artifactId>ledger</artifactId>
  <description>A named module with a remote class.</description>
  <dependencies>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>jp-runtime</artifactId>
      <version>${javaparty.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>org.javaparty</groupId>
        <artifactId>jp-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
