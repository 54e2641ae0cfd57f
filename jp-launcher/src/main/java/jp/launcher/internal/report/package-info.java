/**
 * Turns the counters of a job's nodes into the page of {@code --profile}. It does no I/O but to read its style sheet. All text
 * that comes from the program goes through {@code Html.text}, and the page forbids scripts and requests besides.
 *
 * <p>It may use {@code jp.launcher.internal}, {@code jp-runtime} and {@code karmi-transport}.
 */
@NullMarked
package jp.launcher.internal.report;

import org.jspecify.annotations.NullMarked;
