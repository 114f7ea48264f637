<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.lightloop</groupId>
    <artifactId>lightloop</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>org.lightloop.device.alp</artifactId>
  <description>ViALUX DMDs, through ALP-4</description>

  <dependencies>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.imaging.support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
