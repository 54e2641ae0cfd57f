/** The differences from plain Java that are not a missed write: locks, identity, and each node's static variables. */
@NullMarked
package jp.compiler.internal.copies.rules;

import org.jspecify.annotations.NullMarked;
