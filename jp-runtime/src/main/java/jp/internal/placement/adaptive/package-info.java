/**
 * The mechanism of adaptive placement: each node samples its calls, and node 0 has objects moved toward their callers.
 * It uses {@code planner}, {@code migration} and the layers below that.
 */
@NullMarked
package jp.internal.placement.adaptive;

import org.jspecify.annotations.NullMarked;
