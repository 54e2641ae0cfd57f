/**
 * What plans and aggregation share at a server to run several calls from one request. It may use {@code call}.
 */
@NullMarked
package karmi.reference.internal.dispatch;

import org.jspecify.annotations.NullMarked;
