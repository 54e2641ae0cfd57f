/**
 * The job's standard output and error, which node 0 writes in causal order. Prints go up the tree of nodes on
 * connections of their own, and never go through KaRMI, so printing works inside any call or serialization hook. It uses {@code cluster}.
 */
@NullMarked
package jp.internal.output;

import org.jspecify.annotations.NullMarked;
