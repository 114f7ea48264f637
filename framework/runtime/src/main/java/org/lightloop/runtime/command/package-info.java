/** What users ask of the runtime. */
@NullMarked
package org.lightloop.runtime.command;

import org.jspecify.annotations.NullMarked;
