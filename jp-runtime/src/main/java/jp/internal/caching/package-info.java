/**
 * Lets reads of a remote object run on a copy at the reader. It connects objects to the lease protocol of {@code
 * karmi.reference.spi.cache}, and uses {@code objects}, {@code tree}, {@code values}, {@code inspect} and {@code profile}.
 */
@NullMarked
package jp.internal.caching;

import org.jspecify.annotations.NullMarked;
