package org.lightloop.api.application;

/** The parts of a data set. Only the engine asks for test cases, and only to score them. */
public enum Split {
  TRAIN,
  TEST
}
