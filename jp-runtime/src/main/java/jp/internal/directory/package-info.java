/**
 * The protocols that find, move and collect remote objects, as a state machine for each node. Nothing here does I/O or
 * waits, so that a simulation can drive it through any order of messages. It uses no other package.
 */
@NullMarked
package jp.internal.directory;

import org.jspecify.annotations.NullMarked;
