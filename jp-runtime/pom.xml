<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.javaparty</groupId>
    <artifactId>javaparty-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jp-runtime</artifactId>
  <description>What a JavaParty program runs on: jp.lang and jp.sync.</description>

  <properties>
    <module.name>jp.runtime</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-access</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-transport-shm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-transport-udp</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else the next plugin would start from its own last result. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Premain-Class>jp.internal.agent.RuntimeAgent</Premain-Class>
              <Can-Redefine-Classes>true</Can-Redefine-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
