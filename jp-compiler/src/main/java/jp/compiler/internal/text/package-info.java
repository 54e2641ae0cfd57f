/** Source texts, edits to them that keep every line where it is, and the messages that point into them. */
@NullMarked
package jp.compiler.internal.text;

import org.jspecify.annotations.NullMarked;
