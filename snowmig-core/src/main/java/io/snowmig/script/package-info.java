/** Cuts a script of Snowflake into tokens and statements, for readers that need no tree of it. */
@NullMarked
package io.snowmig.script;

import org.jspecify.annotations.NullMarked;
