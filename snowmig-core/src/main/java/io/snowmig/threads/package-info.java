/** Work on other threads. */
@NullMarked
package io.snowmig.threads;

import org.jspecify.annotations.NullMarked;
