<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.gridsum</groupId>
    <artifactId>gs-jdbc-servers</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>knox-2.0</artifactId>

  <properties>
    <knox.version>2.0.0</knox.version>
  </properties>

  <!--
    The parts of gateway-release that serve Hive. The whole needs jars that are not on Maven Central,
    such as pty4j for the web shell. The JSON parser is listed since a version range would make Maven
    ask every repository that Knox names.
  -->
  <dependencies>
    <dependency>
      <groupId>org.apache.knox</groupId>
      <artifactId>gateway-server</artifactId>
      <version>${knox.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jetbrains.pty4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.minidev</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.sun.xml.ws</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>net.minidev</groupId>
      <artifactId>json-smart</artifactId>
      <version>2.4.7</version>
    </dependency>
    <dependency>
      <groupId>org.apache.knox</groupId>
      <artifactId>gateway-service-hive</artifactId>
      <version>${knox.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jetbrains.pty4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.minidev</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.knox</groupId>
      <artifactId>gateway-provider-security-shiro</artifactId>
      <version>${knox.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jetbrains.pty4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.minidev</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.knox</groupId>
      <artifactId>gateway-provider-identity-assertion-pseudo</artifactId>
      <version>${knox.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jetbrains.pty4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.minidev</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
