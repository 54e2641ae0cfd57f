/**
 * What the launcher and the compiler need of the runtime: settings, a node's command line, the agent's options, and the
 * names in compiled programs. This package and those below it are for JavaParty's own modules, and can change in any
 * release.
 *
 * <p>It may use this module's internal packages and {@code karmi-serial}.
 */
@NullMarked
package jp.spi;

import org.jspecify.annotations.NullMarked;
