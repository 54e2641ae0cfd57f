/**
 * The steps of collective operations: how the threads of one node meet in memory, and how nodes exchange one-way messages over
 * direct links. It knows nothing of how a team or a barrier forms or breaks. It uses {@code cluster} and {@code profile}.
 */
@NullMarked
package jp.internal.team.step;

import org.jspecify.annotations.NullMarked;
