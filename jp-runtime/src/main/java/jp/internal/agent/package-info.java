/**
 * The Java agent that rewrites the program's and its libraries' classes as a node loads them. It sends reflection, and
 * the field accesses and monitors of code that {@code jpc} did not compile, through {@code jp.internal.reflect}, and
 * changes of the JVM's defaults through {@code jp.internal.defaults}. Rewritten classes are never stored, so what they
 * call can change in any release. It also gives enum constants and classes the same hash codes on all nodes.
 */
@NullMarked
package jp.internal.agent;

import org.jspecify.annotations.NullMarked;
