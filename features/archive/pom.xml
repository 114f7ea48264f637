<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.lightloop</groupId>
    <artifactId>lightloop</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>archive</artifactId>
  <packaging>pom</packaging>
  <description>What the script "pack" needs from Maven: the platform, and the libraries' licences</description>

  <dependencies>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>host</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <overwrite>true</overwrite>
              <resources>
                <resource>
                  <directory>src</directory>
                  <includes>
                    <include>PLATFORM</include>
                  </includes>
                  <filtering>true</filtering>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <!-- Over all modules, as a library inside a bundle is no dependency of this one. -->
              <goal>aggregate-add-third-party</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <excludedScopes>test</excludedScopes>
              <excludedGroups>org\.lightloop</excludedGroups>
              <fileTemplate>${project.basedir}/src/third-party.ftl</fileTemplate>
              <force>true</force>
              <failOnMissing>true</failOnMissing>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
