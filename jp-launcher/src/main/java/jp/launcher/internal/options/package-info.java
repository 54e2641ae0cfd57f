/** Reads the command line into a {@code JobPlan}. It uses {@code program}, {@code hosts} and {@code report}, and starts nothing. */
@NullMarked
package jp.launcher.internal.options;

import org.jspecify.annotations.NullMarked;
