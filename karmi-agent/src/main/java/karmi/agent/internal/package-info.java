/**
 * The {@code -javaagent} that points a program's classes at {@code karmi.rmi} as they are loaded.
 *
 * <p>It may use ASM.
 */
@NullMarked
package karmi.agent.internal;

import org.jspecify.annotations.NullMarked;
