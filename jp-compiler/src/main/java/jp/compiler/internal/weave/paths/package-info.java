/**
 * Moves paths to the node of their object. A path, such as {@code cell.rows[i].length}, starts at a field of a remote
 * class and goes on through fields and array elements. It may use {@code caching}, {@code handles}, {@code monitors}
 * and {@code scope}.
 */
@NullMarked
package jp.compiler.internal.weave.paths;

import org.jspecify.annotations.NullMarked;
