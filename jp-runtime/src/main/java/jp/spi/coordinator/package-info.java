/**
 * The launcher's side of a job, from the first node's joining to the exit status: it notices dead nodes, and the end of
 * the program's last thread. These are state machines without I/O. They use only {@code jp.spi.control}.
 */
@NullMarked
package jp.spi.coordinator;

import org.jspecify.annotations.NullMarked;
