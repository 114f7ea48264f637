package org.lightloop.api.settings;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Declares one component of a settings record. Its key is the component's name in snake case.
 *
 * <p>A component is a {@code boolean}, {@code int}, {@code long}, {@code double}, {@code String},
 * enum (written in lower case with hyphens), {@link Path}, {@link Length}, {@link Duration} ({@code
 * 250ms}, {@code 5s}), a {@code List} or {@code Optional} of one of those, or another settings
 * record, whose keys are nested.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
// bnd does not look at record components. Seeing it on their fields, it imports this package.
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Setting {
  /** Marks a setting that has no default. */
  String REQUIRED = "<required>";

  /** One sentence for help and the reference. */
  String doc();

  /**
   * The default, as a user would write it. For a nested record, defaults that replace its own, as
   * in {@code "samples=8000; batch=10"}.
   */
  String byDefault() default REQUIRED;

  /** For a nested record: its keys stand beside this record's own, without a prefix. */
  boolean inline() default false;

  /** The least value allowed; in metres for a length and seconds for a duration. */
  double min() default Double.NEGATIVE_INFINITY;

  /** The greatest value allowed. */
  double max() default Double.POSITIVE_INFINITY;
}
