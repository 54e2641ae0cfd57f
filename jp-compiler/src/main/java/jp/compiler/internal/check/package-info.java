/**
 * Reads the trees that javac has analysed, through the public {@code com.sun.source} API: checks the rules of the
 * language, and collects the facts and source marks that the weaver needs.
 */
@NullMarked
package jp.compiler.internal.check;

import org.jspecify.annotations.NullMarked;
