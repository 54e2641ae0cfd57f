/**
 * Decides whether a program could tell a copy of a remote object's state from the original, before the object is cached
 * or moved. It looks at the objects that the fields lead to, and at the class files of their actual classes. Code that
 * it cannot see counts against the copy. It sends no message. It uses {@code objects}, {@code values} and {@code
 * placement.planner}.
 */
@NullMarked
package jp.internal.inspect;

import org.jspecify.annotations.NullMarked;
