package jp.internal.node;

import jp.internal.cluster.JobFailure;

/**
 * Recognizes class files from another release of {@code jpc} that cannot even be linked, since they name a class that {@code jp.gen}
 * does not have. A companion checks the format of all others.
 */
final class OutdatedClassFiles {
    private OutdatedClassFiles() {}

    /** Ends the job with one line if such a class file is why this was thrown. */
    static void endJobIfCauseOf(Throwable thrown) {
        if (thrown instanceof NoClassDefFoundError
                && thrown.getCause() instanceof ClassNotFoundException missing
                && String.valueOf(missing.getMessage()).startsWith("jp.gen.")) {
            JobFailure.endJob("The program has a class from another release of jpc, which needs " + missing.getMessage()
                    + ". Compile it again with jpc.");
        }
    }
}
