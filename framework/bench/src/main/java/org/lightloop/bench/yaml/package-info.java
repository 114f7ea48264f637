/** The YAML of experiment and bench files. */
@NullMarked
package org.lightloop.bench.yaml;

import org.jspecify.annotations.NullMarked;
