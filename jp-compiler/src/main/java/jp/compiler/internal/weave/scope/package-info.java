/**
 * Tells own code from outside code. Own code runs on a remote object's node and uses that object directly, while
 * outside code goes through smart handles. {@code RoleInterpreter} finds the values that are the code's own object, or
 * lie on a path. It uses no other package of the weaver.
 */
@NullMarked
package jp.compiler.internal.weave.scope;

import org.jspecify.annotations.NullMarked;
