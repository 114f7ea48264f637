<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>lab</groupId>
  <artifactId>@@bundle@@</artifactId>
  <version>1.0.0</version>

  <properties>
    <!-- On another machine, change these two, or set them with -D. -->
    <lightloop.installation>@@installation@@</lightloop.installation>
    <lightloop.jdk>@@jdk@@</lightloop.jdk>

    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <!-- Add your libraries here, without a scope. They are built into the bundle. -->

    <!-- The installation's own jars, read in place, so that they are never out of date. -->
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.api</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${lightloop.installation}/bundles/org.lightloop.api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.compute</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${lightloop.installation}/bundles/org.lightloop.compute.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.testkit</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${lightloop.installation}/sdk/org.lightloop.testkit.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-api</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${lightloop.installation}/lib/nd4j-api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-common</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${lightloop.installation}/lib/nd4j-common.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${lightloop.installation}/lib/slf4j-api.jar</systemPath>
    </dependency>

    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>@@name@@</finalName>
    <plugins>
      <!-- Each build starts afresh, so that nothing of a renamed class or an older API is left. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <parameters>true</parameters>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <excludes>module-info.class,META-INF/versions/**,META-INF/*.MF,META-INF/*.SF,META-INF/*.RSA,META-INF/*.DSA,META-INF/*.EC</excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Writes the manifest and the component's description from the code. -->
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.2.1</version>
        <configuration>
          <bnd><![CDATA[
            # Libraries often refer to others that they can do without.
            Import-Package: org.lightloop.*, org.nd4j.*, *;resolution:=optional
            -noimportjava: true
            -fixupmessages: Unused Import-Package instructions
          ]]></bnd>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>bnd-process</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -XX:MaxTrivialSize=160</argLine>
          <!-- ND4J, with its native code. Only a plain class path understands the star. -->
          <useManifestOnlyJar>false</useManifestOnlyJar>
          <additionalClasspathElements>
            <additionalClasspathElement>${lightloop.installation}/lib/*</additionalClasspathElement>
          </additionalClasspathElements>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
            <addMavenDescriptor>false</addMavenDescriptor>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Maven may run on any Java from 17, but the code is compiled and tested on 25. -->
    <profile>
      <id>other-java</id>
      <activation>
        <jdk>!25</jdk>
      </activation>
      <properties>
        <maven.compiler.fork>true</maven.compiler.fork>
        <maven.compiler.executable>${lightloop.jdk}/bin/javac</maven.compiler.executable>
        <jvm>${lightloop.jdk}/bin/java</jvm>
      </properties>
    </profile>
  </profiles>
</project>
