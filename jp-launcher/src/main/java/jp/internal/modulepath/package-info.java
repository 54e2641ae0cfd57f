/** The module path of a program, as the launcher reads it and passes it to the nodes. It starts nothing. */
@NullMarked
package jp.internal.modulepath;

import org.jspecify.annotations.NullMarked;
