<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.lightloop</groupId>
    <artifactId>lightloop</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>org.lightloop.sdk</artifactId>
  <description>What bundle authors get: project templates, the test kit, Javadoc and a stable API</description>

  <properties>
    <sdk.folder>${lightloop.root}/features/target/lightloop/sdk</sdk.folder>
    <javadoc.strict>true</javadoc.strict>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.compute</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.lightloop</groupId>
      <artifactId>org.lightloop.testkit</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <copy file="${org.lightloop:org.lightloop.testkit:jar}" tofile="${sdk.folder}/org.lightloop.testkit.jar" overwrite="true"/>
                <fileset id="sources" dir="${lightloop.root}/framework" includes="api/src/main/**/*.java compute/src/main/**/*.java testkit/src/main/**/*.java"/>
                <property name="stamp" value="${project.build.directory}/javadoc-strict-${javadoc.strict}"/>
                <condition property="current">
                  <and>
                    <available file="${sdk.folder}/javadoc/index.html"/>
                    <uptodate targetfile="${stamp}">
                      <srcfiles refid="sources"/>
                    </uptodate>
                  </and>
                </condition>
                <sequential unless:set="current">
                  <delete dir="${sdk.folder}/javadoc"/>
                  <javadoc destdir="${sdk.folder}/javadoc" classpathref="maven.test.classpath" encoding="UTF-8" windowtitle="Lightloop API" doctitle="Lightloop API ${project.version}" useexternalfile="true" failonerror="${javadoc.strict}">
                    <fileset refid="sources"/>
                    <arg line="-Xdoclint:all,-missing -quiet -notimestamp --no-fonts --add-modules jdk.incubator.vector"/>
                    <arg line="-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC"/>
                  </javadoc>
                  <touch file="${stamp}"/>
                </sequential>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A slip in a comment must not keep a checkout from running. -->
    <profile>
      <id>lenient-javadoc</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <javadoc.strict>false</javadoc.strict>
      </properties>
    </profile>
  </profiles>
</project>
