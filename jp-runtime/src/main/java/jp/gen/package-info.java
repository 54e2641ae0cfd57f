/**
 * What the code that {@code jpc} generates calls. Class files depend on this package for ever, so a member's signature
 * and meaning never change; a new need gets a new member and a new {@link jp.gen.Companion#FORMAT}. Programs do not name
 * it.
 *
 * <p>It may use {@code jp.lang}, this module's internal packages and KaRMI's modules.
 */
@NullMarked
package jp.gen;

import org.jspecify.annotations.NullMarked;
