/**
 * Makes the JVMs of a job agree with rank 0's on what a program could notice, though their hosts are set up otherwise.
 *
 * <p>It uses only the JDK.
 */
@NullMarked
package jp.launcher.internal.agreement;

import org.jspecify.annotations.NullMarked;
