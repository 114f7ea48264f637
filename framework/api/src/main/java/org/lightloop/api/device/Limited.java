package org.lightloop.api.device;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a value that the runtime holds within the bench file's limits, outside the driver. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(java.lang.annotation.ElementType.PARAMETER)
public @interface Limited {
  /** The quantity's name under {@code limits} in the bench file. */
  String value();
}
