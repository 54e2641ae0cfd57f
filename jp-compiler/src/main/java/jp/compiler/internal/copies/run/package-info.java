/**
 * The interpreter of the simulated run. It evaluates trees to the objects that they may be, enters every call, and
 * copies where the language does.
 */
@NullMarked
package jp.compiler.internal.copies.run;

import org.jspecify.annotations.NullMarked;
