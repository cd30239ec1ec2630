<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.snowmig</groupId>
    <artifactId>snowmig</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>snowmig-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>snowmig Maven plugin</name>

  <prerequisites>
    <maven>${oldest.maven}</maven>
  </prerequisites>

  <properties>
    <oldest.maven>3.8.7</oldest.maven>
    <!-- The testing harness needs this one. -->
    <test.maven>3.9.16</test.maven>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.snowmig</groupId>
      <artifactId>snowmig-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${test.maven}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>javax.inject</groupId>
      <artifactId>javax.inject</artifactId>
      <version>1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-testing</groupId>
      <artifactId>maven-plugin-testing-harness</artifactId>
      <version>3.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${test.maven}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- The XML classes that left plexus-utils in version 4. Maven gives plugins their configuration in them. -->
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-xml</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>snowmig</goalPrefix>
          <!-- All mojos are in this module, and the JDBC driver is slow to scan. -->
          <mojoDependencies>
            <dependency>none:none</dependency>
          </mojoDependencies>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
            <configuration>
              <helpPackageName>io.snowmig.maven</helpPackageName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <reporting>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-report-plugin</artifactId>
        <version>${plugin-tools.version}</version>
      </plugin>
    </plugins>
  </reporting>
</project>
