/**
 * Lets the runtime treat a program's named modules as it treats the class path. It knows nothing of jobs or objects.
 *
 * <p>It may use {@code karmi-serial}.
 * Every package of this module may use this one.
 */
@NullMarked
package jp.internal.modules;

import org.jspecify.annotations.NullMarked;
