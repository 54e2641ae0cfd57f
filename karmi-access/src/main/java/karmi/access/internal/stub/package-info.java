/**
 * The base class of stubs, and all that generated stubs and skeletons call. It uses no other package of this module.
 */
@NullMarked
package karmi.access.internal.stub;

import org.jspecify.annotations.NullMarked;
