/** Checks that plug-ins and layers can run in their own tests. */
@NullMarked
package org.lightloop.testkit;

import org.jspecify.annotations.NullMarked;
