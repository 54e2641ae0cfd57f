package jp.internal.values;

import java.util.concurrent.CompletableFuture;
import jp.internal.objects.Handle;
import karmi.serial.ObjectPolicy;
import karmi.serial.spi.ConstantIdentity;

/** Says what a copy does with remote objects, lambdas and futures. The endpoint's policy adds the writing and reading of references. */
public final class CopyPolicy implements ObjectPolicy {
    public static final ObjectPolicy INSTANCE = new CopyPolicy();

    private CopyPolicy() {
        ConstantIdentity.enable(new ProgramClasses());
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        if (Handle.class.isAssignableFrom(type)) {
            return Treatment.REFERENCE;
        }
        CopiedClasses.add(type);
        return LambdaCopies.isKnown(type) || FutureCopies.isPassed(type) ? Treatment.REPLACE : Treatment.COPY;
    }

    @Override
    public Object replace(Object value) {
        return value instanceof CompletableFuture<?> future ? FutureCopies.ship(future) : LambdaCopies.ship(value);
    }
}
