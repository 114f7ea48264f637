/** 40-channel DACs on Linux's spidev. The chip is never guessed: each has its own driver. */
@NullMarked
package org.lightloop.device.dac;

import org.jspecify.annotations.NullMarked;
