package org.lightloop.broker;

/** A user of the embedded broker. Only the digest of the password is kept. */
record Account(String name, Role role, String digest) {

  boolean mayPublish(String topic) {
    return role.mayPublish(name, topic);
  }

  boolean maySubscribe(String filter) {
    return role.maySubscribe(name, filter);
  }
}
