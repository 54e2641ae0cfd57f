/**
 * The settings, tables and small values of an endpoint that know nothing of sessions or calls. Nothing here or below
 * is promised to users. This package uses no other internal one.
 *
 * <p>From the bottom up, the others are {@code session}, {@code call}, {@code dispatch}, and then {@code plan} and
 * {@code aggregation}. {@code analysis}, {@code cache} and {@code multicast} stand apart from them.
 */
@NullMarked
package karmi.reference.internal;

import org.jspecify.annotations.NullMarked;
