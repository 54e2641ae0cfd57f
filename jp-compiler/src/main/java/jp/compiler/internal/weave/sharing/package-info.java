/**
 * Gives {@code @Shared} its meaning: it tells the runtime when an array becomes shared, and when a class's marked static
 * variables join those of the other nodes. It may use {@code handles}.
 */
@NullMarked
package jp.compiler.internal.weave.sharing;

import org.jspecify.annotations.NullMarked;
