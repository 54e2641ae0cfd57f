/**
 * The classes that a JavaParty program names: the root of the remote classes, remote threads, and placement. They work
 * in any JVM; without the launcher the job has one node.
 *
 * <p>It may use {@code jp.gen}, {@code jp.spi.profile}, this module's internal packages, {@code karmi-reference} and
 * {@code karmi-serial}.
 */
@NullMarked
package jp.lang;

import org.jspecify.annotations.NullMarked;
