/**
 * The Maven plugin. It takes over the executions of maven-compiler-plugin with their settings, and runs {@code jpc} in
 * Maven's JVM, or on a toolchain's JDK. Of JavaParty it touches only {@code jp.compiler.Main}.
 */
@NullMarked
package jp.maven.internal;

import org.jspecify.annotations.NullMarked;
