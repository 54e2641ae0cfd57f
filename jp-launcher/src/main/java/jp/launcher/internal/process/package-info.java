/** Builds a node's command line, and runs and watches its JVM as a child process. It knows nothing of other nodes. */
@NullMarked
package jp.launcher.internal.process;

import org.jspecify.annotations.NullMarked;
