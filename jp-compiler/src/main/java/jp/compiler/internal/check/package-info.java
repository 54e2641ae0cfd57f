/**
 * Reads the trees that javac has analysed, through the public {@code com.sun.source} API: checks the rules of the
 * language, and collects the facts and source marks that the weaver needs.
 *
 * <p>It may use {@code classfile}, {@code scan}, {@code text}, {@code jp-runtime}, {@code karmi-serial} and the JDK's
 * compiler API.
 */
@NullMarked
package jp.compiler.internal.check;

import org.jspecify.annotations.NullMarked;
