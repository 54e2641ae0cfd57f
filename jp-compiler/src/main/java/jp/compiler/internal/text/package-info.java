/**
 * Source texts, edits to them that keep every line where it is, and the messages that point into them.
 *
 * <p>It uses only the JDK.
 */
@NullMarked
package jp.compiler.internal.text;

import org.jspecify.annotations.NullMarked;
