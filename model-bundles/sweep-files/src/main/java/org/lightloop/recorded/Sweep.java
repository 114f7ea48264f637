package org.lightloop.recorded;

/**
 * Two columns of a recorded file.
 *
 * @param yHeading empty if the columns have none
 */
public record Sweep(double[] x, double[] y, String yHeading) {}
