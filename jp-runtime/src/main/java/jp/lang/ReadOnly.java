package jp.lang;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On a remote class's {@code static final} variable, promises that its value does not change once the class is initialized. Each
 * node then keeps a copy of it, which costs nothing to read.
 *
 * <p>On a remote class's instance method, promises that neither it nor anything it calls changes the object or the local objects in
 * its fields. If the object is {@link Cached}, the method can then run on the caller's node. An override needs its own mark. An
 * object is not cached if one of its marked methods might break the promise.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface ReadOnly {}
