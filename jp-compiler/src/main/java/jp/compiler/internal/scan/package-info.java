/** Finds what JavaParty adds to Java in a text, and makes plain Java of it. It knows no types. */
@NullMarked
package jp.compiler.internal.scan;

import org.jspecify.annotations.NullMarked;
