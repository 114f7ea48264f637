# The controller itself. These bundles cannot be swapped.
# A line is an artifact id and a start level. Plug-ins have level 50, and stopping goes from the
# top down: runs checkpoint and benches go safe while their drivers and the broker are still there.
org.osgi.util.function 10
org.osgi.util.promise 10
org.osgi.service.component 10
org.apache.felix.configadmin 10
org.apache.felix.scr 10
jackson-annotations 10
jackson-core 10
jackson-databind 10
snakeyaml 10
jackson-dataformat-yaml 10
org.lightloop.api 10
org.lightloop.compute 10
org.lightloop.link 10
org.lightloop.broker 20
org.lightloop.mqtt 30
org.lightloop.bench 60
org.lightloop.runtime 70
org.lightloop.provisioning 80
