<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.javaparty</groupId>
    <artifactId>javaparty-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>karmi-transport-tcp</artifactId>
  <description>The TCP technology, plain and under TLS.</description>

  <properties>
    <module.name>karmi.transport.tcp</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-transport</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.87</version>
      <!-- The jar gets its own copy, so users need none. -->
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-reference</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.javaparty</groupId>
      <artifactId>karmi-reference</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs>
            <!-- Linking each concatenation at first use would slow a node's start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else the next plugin would start from its own last result. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <!-- Only the packages that write a certificate. The whole has 10 MB, whose signatures each JVM would check. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <includes>
                  <include>org.bouncycastle:*</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.bouncycastle</pattern>
                  <shadedPattern>karmi.transport.tcp.internal.bouncycastle</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>org.bouncycastle:*</artifact>
                  <includes>
                    <include>org/bouncycastle/asn1/*.class</include>
                    <include>org/bouncycastle/asn1/pkcs/PKCSObjectIdentifiers.class</include>
                    <include>org/bouncycastle/asn1/x500/**</include>
                    <include>org/bouncycastle/asn1/x509/*.class</include>
                    <include>org/bouncycastle/cert/*.class</include>
                    <include>org/bouncycastle/internal/asn1/misc/*.class</include>
                    <include>org/bouncycastle/operator/*.class</include>
                    <include>org/bouncycastle/util/*.class</include>
                    <include>org/bouncycastle/util/encoders/*.class</include>
                    <include>org/bouncycastle/util/io/*.class</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
