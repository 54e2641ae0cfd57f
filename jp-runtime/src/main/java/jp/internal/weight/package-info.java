/** Estimates the memory of arguments and results, for the back-pressure of asynchronous calls. */
@NullMarked
package jp.internal.weight;

import org.jspecify.annotations.NullMarked;
