/**
 * {@code synchronized}, {@code wait} and {@code notify} on monitors that may be on another node. It uses {@code
 * objects}, {@code paths}, {@code recovery} and {@code shared}.
 */
@NullMarked
package jp.internal.monitors;

import org.jspecify.annotations.NullMarked;
