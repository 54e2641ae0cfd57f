/**
 * The connections between the launcher and the nodes, and the messages on them. They never go through KaRMI, so they
 * work before a node has an endpoint and when its calls are stuck. Every node starts through this package, so it uses
 * no lambda and no string concatenation on a node's way. It knows nothing of remote objects.
 */
@NullMarked
package jp.spi.control;

import org.jspecify.annotations.NullMarked;
