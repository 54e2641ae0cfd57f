/**
 * The executors of {@link jp.lang.Cluster}. A task waits on the node that submitted it, its origin, until a core is free there or
 * the {@code TaskScheduler} sends it to another node. {@code NodeLoads} decides where, and {@code TaskWorkers} runs the tasks. It
 * uses {@code tasks}, {@code async} and {@code objects}.
 */
@NullMarked
package jp.internal.tasks.executor;

import org.jspecify.annotations.NullMarked;
