<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>outside</artifactId>
  <version>1</version>
  <description>An application that knows the driver only by its coordinates, for release/test-install</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.gridsum</groupId>
      <artifactId>gs-hive-jdbc</artifactId>
      <version>${driver.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
          </transformers>
        </configuration>
        <executions>
          <execution>
            <id>fat</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>target/fat.jar</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>relocated</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>target/relocated.jar</outputFile>
              <relocations>
                <relocation>
                  <pattern>com.gridsum</pattern>
                  <shadedPattern>example.shaded.gridsum</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.hive.jdbc</pattern>
                  <shadedPattern>example.shaded.hive</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
