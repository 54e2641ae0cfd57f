/**
 * The objects of one graph, by handle. {@code IdentityTable} finds those that a writer has met before. {@code
 * GraphAssembly} holds those that a reader or copier has made, and {@code DeferredWork} holds back whatever needs its
 * parts complete, such as a record in a cycle or a hashed collection. It may use {@code model}, {@code wire} and {@code
 * jdk}.
 */
@NullMarked
package karmi.serial.internal.assembly;

import org.jspecify.annotations.NullMarked;
