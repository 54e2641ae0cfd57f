/**
 * Distributed garbage collection: the thread that returns the references which a node has dropped, and asks the others
 * to when memory is short. The counting itself is in {@code directory}. It uses {@code objects}, {@code tree} and {@code caching}.
 */
@NullMarked
package jp.internal.collection;

import org.jspecify.annotations.NullMarked;
