/**
 * Moves a remote object to another node. It uses {@code objects}, {@code inspect}, {@code caching} and {@code
 * collection}.
 *
 * <p>It may also use {@code directory}.
 */
@NullMarked
package jp.internal.migration;

import org.jspecify.annotations.NullMarked;
