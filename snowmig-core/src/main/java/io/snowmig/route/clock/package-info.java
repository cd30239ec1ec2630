/** Finds the results that depend on the clock or on chance, and holds the clock still where the user asks for that. */
@NullMarked
package io.snowmig.route.clock;

import org.jspecify.annotations.NullMarked;
