package jp.internal.values;

import java.util.concurrent.CompletableFuture;
import karmi.serial.spi.ProductClasses;

/** Passes a {@link CompletableFuture}: its outcome if it has ended, and otherwise a way to it. */
final class FutureCopies {
    private FutureCopies() {}

    /** A subclass of the program's would lose its fields and methods, and so is not passed. */
    static boolean isPassed(Class<?> type) {
        return CompletableFuture.class.isAssignableFrom(type)
                && (type.getClassLoader() == null || ProductClasses.has(type.getName()));
    }

    /** Gives what is copied in a future's place. */
    static Object ship(CompletableFuture<?> future) {
        FutureOutcome outcome = FutureOutcome.of(future);
        if (outcome != null) {
            return new FutureOutcome.Finished(outcome);
        }
        return new RemoteFuture.Unfinished(
                future instanceof FutureMirror mirror ? mirror.home : new RemoteFuture(future));
    }
}
