/**
 * Runs an operation of the runtime on all live nodes, and gathers the answers. The requests follow the edges of the
 * {@link jp.internal.cluster.NodeTree}, so no node talks to more than a few others. It uses {@code cluster} and {@code objects}.
 */
@NullMarked
package jp.internal.tree;

import org.jspecify.annotations.NullMarked;
