/**
 * The limits on asynchronous calls, the thread pool that keeps to them, and the test for calls that wait for each other
 * at a limit. It uses {@code async.outcome}.
 */
@NullMarked
package jp.internal.async.limits;

import org.jspecify.annotations.NullMarked;
