<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.gridsum</groupId>
    <artifactId>gs-jdbc-parent</artifactId>
    <version>2.0.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>gs-jdbc-test-support</artifactId>
  <packaging>pom</packaging>
  <description>What the tests, the demo and the benchmark share</description>

  <modules>
    <module>watchdog</module>
    <module>servers</module>
    <module>fixtures</module>
  </modules>
</project>
