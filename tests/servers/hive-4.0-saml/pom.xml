<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.gridsum</groupId>
    <artifactId>gs-jdbc-servers</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>hive-4.0-saml</artifactId>

  <!-- What Hive 4.0.1 needs for SAML, beside its own jars. xmlsectool is unused, and not on Maven Central. -->
  <dependencies>
    <dependency>
      <groupId>org.pac4j</groupId>
      <artifactId>pac4j-saml-opensamlv3</artifactId>
      <version>4.5.5</version>
      <exclusions>
        <exclusion>
          <groupId>net.shibboleth.tool</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.bouncycastle</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
