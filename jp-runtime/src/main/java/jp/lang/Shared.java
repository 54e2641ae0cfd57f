package jp.lang;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives all nodes one array, or one static variable, as the threads of one JVM have.
 *
 * <p>An array that is stored in a marked variable is shared from then on, and so are the arrays that it holds or comes to hold. It
 * passes by reference, and a write shows wherever Java's happens-before says so. Its elements are primitives, immutable values,
 * remote objects or arrays. A marked static variable exists once for the job, and holds the same kinds of value.
 *
 * <p>On a class, this marks all its static variables and array fields.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.LOCAL_VARIABLE, ElementType.PARAMETER, ElementType.FIELD, ElementType.TYPE})
public @interface Shared {}
