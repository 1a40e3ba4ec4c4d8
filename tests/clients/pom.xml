<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.gridsum</groupId>
    <artifactId>gs-jdbc-servers</artifactId>
    <version>2.0.0</version>
    <relativePath>../servers/pom.xml</relativePath>
  </parent>

  <artifactId>gs-jdbc-clients</artifactId>
  <packaging>pom</packaging>
  <description>
    Each module lists the jars of one real program that uses the driver, as the servers' modules do.
    Only the tests need them, so the demo and the benchmark do not download them.
  </description>

  <modules>
    <module>beeline-2.3</module>
    <module>hadoop-3.4</module>
    <module>spark-4.0</module>
  </modules>
</project>
