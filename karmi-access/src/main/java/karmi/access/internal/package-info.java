/** The generators of stubs and skeletons, and what their output calls. Nothing here is promised to users. */
@NullMarked
package karmi.access.internal;

import org.jspecify.annotations.NullMarked;
