/**
 * The classes that a JavaParty program names: the root of the remote classes, remote threads, and placement. They work
 * in any JVM; without the launcher the job has one node.
 */
@NullMarked
package jp.lang;

import org.jspecify.annotations.NullMarked;
