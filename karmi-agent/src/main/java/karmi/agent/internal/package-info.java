/**
 * The {@code -javaagent} that points a program's classes at {@code karmi.rmi} as they are loaded, and aggregates their
 * remote calls. {@code JarRewriter} does the same ahead of time.
 *
 * <p>It may use ASM, {@code karmi-weaver} and {@code karmi.access.gen}.
 */
@NullMarked
package karmi.agent.internal;

import org.jspecify.annotations.NullMarked;
