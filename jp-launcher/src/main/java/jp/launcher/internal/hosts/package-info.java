/** Reads host lists, describes this host's network, and chooses the transports of a job. It starts no node. */
@NullMarked
package jp.launcher.internal.hosts;

import org.jspecify.annotations.NullMarked;
