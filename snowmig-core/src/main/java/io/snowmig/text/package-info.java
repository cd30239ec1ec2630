/** Lists, reads and writes files. It is the one place where the bytes of a user's file become text. */
@NullMarked
package io.snowmig.text;

import org.jspecify.annotations.NullMarked;
