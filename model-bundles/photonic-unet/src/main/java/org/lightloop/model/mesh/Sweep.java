package org.lightloop.model.mesh;

/**
 * Two columns of a recorded file.
 *
 * @param yHeading empty if the columns have none
 */
record Sweep(double[] x, double[] y, String yHeading) {}
