/**
 * The job as one node sees it: joining, running {@code main}, ordered output, and the end. {@link
 * jp.internal.cluster.Job} is what the rest of the runtime may use.
 *
 * <p>Output and control messages have connections of their own and never go through KaRMI, so printing works inside
 * any call or serialization hook. Every node starts here, so the start-up path uses no lambda and no string
 * concatenation: the first of each costs a JVM tens of milliseconds.
 */
@NullMarked
package jp.internal.node;

import org.jspecify.annotations.NullMarked;
