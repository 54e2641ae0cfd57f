/**
 * The job's object space: identities and stand-ins, placement, class initialization, and what crosses nodes by
 * reference. It uses the job's endpoint, and touches none on a job of one node.
 */
@NullMarked
package jp.internal.objects;

import org.jspecify.annotations.NullMarked;
