/**
 * The top layer: a node's main class, which joins the job, wires the features to the endpoint, runs {@code main} and
 * ends the JVM. It may use every other package, and none uses it.
 *
 * <p>Every node starts here, so the start-up path uses no lambda and no string concatenation: the first of each costs a
 * JVM tens of milliseconds.
 */
@NullMarked
package jp.internal.node;

import org.jspecify.annotations.NullMarked;
