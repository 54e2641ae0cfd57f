/**
 * What all technologies share: frames, the handshake, waiting, and links within one JVM. It serves the project's own
 * modules, and may change in any release.
 */
@NullMarked
package karmi.transport.internal;

import org.jspecify.annotations.NullMarked;
