/** Binary dual adaptive training (Xu et al.). */
@NullMarked
package org.lightloop.strategy.bat;

import org.jspecify.annotations.NullMarked;
