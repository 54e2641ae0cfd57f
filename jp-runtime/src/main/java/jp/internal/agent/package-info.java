/**
 * The Java agent that rewrites the program's and its libraries' classes as a node loads them. It sends reflection, and
 * the field accesses and monitors of code that {@code jpc} did not compile, through {@code jp.internal.reflect}, and
 * changes of the JVM's defaults through {@code jp.internal.defaults}. Rewritten classes are never stored, so what they
 * call can change in any release. It also gives enum constants and classes the same hash codes on all nodes, and has
 * {@code jp.internal.checks.insert} put in the checks of shared arrays.
 *
 * <p>It may use {@code jp.gen}, {@code checks}, {@code checks.insert}, {@code cluster}, {@code defaults},
 * {@code modules}, {@code reflect}, {@code shared}, {@code jp.spi}, {@code karmi-serial} and ASM.
 */
@NullMarked
package jp.internal.agent;

import org.jspecify.annotations.NullMarked;
