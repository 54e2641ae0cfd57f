/**
 * Initializes each remote class once in the job, on node 0, and gives the other nodes its constants. It uses {@code
 * objects}, {@code reflect} and {@code sharedstatics}.
 */
@NullMarked
package jp.internal.statics;

import org.jspecify.annotations.NullMarked;
