/**
 * Remote objects on one node: their stand-ins and table, the guard that keeps one from moving during a call, finding
 * one that has moved, and the runtime's own remote operations. It uses {@code cluster} and {@code directory}, and calls
 * {@code jp.gen} where it does what a generated stub does. It touches no endpoint in a job of one node.
 */
@NullMarked
package jp.internal.objects;

import org.jspecify.annotations.NullMarked;
