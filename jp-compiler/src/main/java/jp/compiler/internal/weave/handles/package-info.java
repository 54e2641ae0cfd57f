/**
 * Generates the smart handle, the stub and the skeleton of each remote operation. A smart handle calls a local target
 * directly, and any other through the stub. It may use {@code scope}.
 */
@NullMarked
package jp.compiler.internal.weave.handles;

import org.jspecify.annotations.NullMarked;
