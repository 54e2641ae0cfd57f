<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.javaparty</groupId>
    <artifactId>javaparty-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>karmi-serial</artifactId>
  <description>Writes, reads and copies object graphs.</description>

  <properties>
    <module.name>karmi.serial</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs>
            <!-- Linking an indy string concatenation costs a fresh JVM tens of milliseconds. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${test.jit} -Djdk.serialFilterFactory=karmi.serial.ThreadFilters</argLine>
        </configuration>
        <executions>
          <!-- A class starts with a reflective codec, so small tests must run again to reach the generated one. -->
          <execution>
            <id>generated-codecs</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>DepthTest</exclude>
                <exclude>ForeignCodeTest</exclude>
                <exclude>GraphPropertiesTest</exclude>
                <exclude>MutationTest</exclude>
                <exclude>SocketTest</exclude>
              </excludes>
              <reportNameSuffix>generated</reportNameSuffix>
              <systemPropertyVariables>
                <karmi.serial.compileAfter>0</karmi.serial.compileAfter>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else the next plugin would start from its own last result. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
