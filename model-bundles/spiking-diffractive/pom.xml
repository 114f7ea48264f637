<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.lightloop</groupId>
    <artifactId>lightloop</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>org.lightloop.model.spiking.diffractive</artifactId>
  <description>Spiking diffractive networks</description>

  <dependencies>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.compute</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>nd4j-backend</artifactId>
      <scope>test</scope>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.slm.files</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.sweep.files</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.device.sim.diffractive</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.device.sim.diffractive.table</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
