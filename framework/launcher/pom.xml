<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.lightloop</groupId>
    <artifactId>lightloop</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>org.lightloop.launcher</artifactId>
  <description>Lightloop host and command line</description>

  <dependencies>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.mqtt</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.provisioning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>nd4j-backend</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.framework</artifactId>
      <version>7.0.5</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.5.38</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
  </dependencies>
</project>
