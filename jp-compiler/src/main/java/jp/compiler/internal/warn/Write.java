package jp.compiler.internal.warn;

import org.jspecify.annotations.Nullable;

/**
 * How a variable is written.
 *
 * @param site null in a method without source, for which the call stands
 */
record Write(Kind kind, @Nullable Site site) {
    static final Write IN_LIBRARY = new Write(Kind.PLAIN, null);

    /** Where a body writes a variable in several ways, the last of these counts. */
    enum Kind {
        /** By a remote object, in its copy. */
        IN_COPY,
        PLAIN,
        /** With a value that came out of a remote object: the program fetches its results. */
        FETCHED
    }

    Site siteOr(Site call) {
        return site == null ? call : site;
    }
}
