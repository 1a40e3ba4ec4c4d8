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

  <artifactId>gs-jdbc-bench</artifactId>

  <properties>
    <!-- Workload names or their beginnings, split by commas; empty for all. -->
    <bench.only/>
    <!-- Multiplies every workload's size. Only the figures at 1 are comparable with the goals. -->
    <bench.scale>1</bench.scale>
    <!-- Flags for both drivers' JVMs, such as a profiler's. {driver} becomes APACHE or OURS. -->
    <bench.flags/>
    <bench.ours>${project.basedir}/../java-driver/target/gs-hive-jdbc-${project.version}.jar</bench.ours>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.gridsum</groupId>
      <artifactId>gs-hive-jdbc</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.gridsum</groupId>
      <artifactId>gs-jdbc-fixtures</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>${hikari.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>${spring.version}</version>
    </dependency>
    <dependency>
      <groupId>org.mybatis</groupId>
      <artifactId>mybatis</artifactId>
      <version>${mybatis.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-c-data</artifactId>
      <version>${arrow.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-jdbc</artifactId>
      <version>${arrow.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <version>${arrow.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Copied, not depended on: the two drivers have the same class names. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifact>org.apache.hive:hive-jdbc:${apache.version}:jar:standalone</artifact>
              <outputDirectory>${project.build.directory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-classpath</argument>
                <classpath/>
                <argument>-Dbench.only=${bench.only}</argument>
                <argument>-Dbench.scale=${bench.scale}</argument>
                <argument>-Dbench.flags=${bench.flags}</argument>
                <argument>-Dbench.chart=${project.build.directory}/speed.svg</argument>
                <argument>-Dbench.ours=${bench.ours}</argument>
                <argument>-Dbench.apache=${project.build.directory}/hive-jdbc-${apache.version}-standalone.jar</argument>
                <argument>com.gridsum.jdbc.bench.Bench</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
