/**
 * Access to remote objects that {@code jpc} has not woven: reflection, field updaters, variable and method handles, and
 * code from other compilers. Each access goes to the object's node or throws, so that none sees a stand-in's own
 * fields. It uses {@code objects}, {@code values}, {@code caching}, {@code shared} and {@code placement.adaptive}.
 */
@NullMarked
package jp.internal.reflect;

import org.jspecify.annotations.NullMarked;
