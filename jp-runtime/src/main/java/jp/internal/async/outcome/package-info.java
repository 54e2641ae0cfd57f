/**
 * How an asynchronous call ends: its result or failure, the receipt for a batch, and the bound on outcomes that wait.
 * It uses {@code objects} and {@code values}.
 */
@NullMarked
package jp.internal.async.outcome;

import org.jspecify.annotations.NullMarked;
