/**
 * Estimates the memory of arguments and results, for the back-pressure of asynchronous calls. It uses {@code objects}.
 */
@NullMarked
package jp.internal.weight;

import org.jspecify.annotations.NullMarked;
