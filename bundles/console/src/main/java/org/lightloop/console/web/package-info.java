/** The console's HTTP server, and the checks on every request. */
@NullMarked
package org.lightloop.console.web;

import org.jspecify.annotations.NullMarked;
