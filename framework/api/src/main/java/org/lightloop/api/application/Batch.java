package org.lightloop.api.application;

/** Some cases of one split, by index. */
public record Batch(Split split, int[] cases) {}
