<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.javaparty</groupId>
    <artifactId>javaparty-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>network-bench</artifactId>
  <description>The javaparty-bench command: latency and bandwidth between the nodes of a job.</description>

  <dependencies>
    <dependency>
      <!-- With the runtime, which the launcher gives to every node. -->
      <groupId>org.javaparty</groupId>
      <artifactId>jp-compiler</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- The compiler's jar holds it, but make lint runs jpc from class folders. -->
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-weaver</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <!-- Before javac, which compiles the benchmark against jpc's class files. -->
          <execution>
            <id>jpc</id>
            <phase>process-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <!-- -Dexec.skip is for the class-data archives. -->
              <skip>false</skip>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>-cp</argument>
                <classpath/>
                <argument>jp.compiler.Main</argument>
                <argument>--release=${maven.compiler.release}</argument>
                <argument>-proc:none</argument>
                <argument>-implicit:none</argument>
                <argument>-Xprefer:source</argument>
                <argument>-cp</argument>
                <classpath/>
                <argument>-sourcepath</argument>
                <argument>${project.build.sourceDirectory}</argument>
                <argument>-d</argument>
                <argument>${project.build.outputDirectory}</argument>
                <argument>${project.basedir}/src/main/jp/bench/network/Responder.java</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
