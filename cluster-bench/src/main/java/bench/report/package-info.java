/**
 * Collects what the suites print, and writes it as Markdown, JSON and charts.
 *
 * <p>It may use {@code bench} and Gson.
 */
@NullMarked
package bench.report;

import org.jspecify.annotations.NullMarked;
