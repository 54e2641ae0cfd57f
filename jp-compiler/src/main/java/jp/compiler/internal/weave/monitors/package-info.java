/**
 * Sends {@code synchronized}, {@code wait} and {@code notify} through the runtime, since the monitor may be on another
 * node. It may use {@code scope}.
 */
@NullMarked
package jp.compiler.internal.weave.monitors;

import org.jspecify.annotations.NullMarked;
