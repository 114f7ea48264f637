# The web console, metrics and health. Only 'serve' loads this feature.
org.apache.felix.http.servlet-api 40
org.apache.felix.http.jetty12 40
org.lightloop.console
