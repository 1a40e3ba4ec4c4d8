<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.gridsum</groupId>
    <artifactId>gs-jdbc-parent</artifactId>
    <version>2.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>gs-jdbc-servers</artifactId>
  <packaging>pom</packaging>
  <description>
    Each module lists one real server's jars. Its own jar holds only their class path, as the
    resource servers/ARTIFACT.classpath, so that the fixtures can start the server without loading it.
  </description>

  <modules>
    <module>hive-4.0</module>
    <module>hive-4.0-saml</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>com.gridsum</groupId>
      <artifactId>gs-jdbc-watchdog</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.outputDirectory}/servers/${project.artifactId}.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>ci</id>
      <activation>
        <property>
          <name>ci</name>
        </property>
      </activation>
      <modules>
        <module>hive-1.1</module>
      </modules>
    </profile>
    <profile>
      <id>full</id>
      <activation>
        <property>
          <name>full</name>
        </property>
      </activation>
      <modules>
        <module>hive-1.1</module>
        <module>hive-2.3</module>
        <module>hive-3.1</module>
        <module>knox-2.0</module>
      </modules>
    </profile>
  </profiles>
</project>
