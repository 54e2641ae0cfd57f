/**
 * Weaves lambdas and inner classes, which are own code if own code made them, and outside code once they are copied. It
 * may use {@code handles}, {@code monitors} and {@code scope}.
 */
@NullMarked
package jp.compiler.internal.weave.closures;

import org.jspecify.annotations.NullMarked;
