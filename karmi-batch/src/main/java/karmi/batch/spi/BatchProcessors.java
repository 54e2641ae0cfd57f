package karmi.batch.spi;

import javax.annotation.processing.Processor;
import karmi.batch.internal.processor.BatchProcessor;

/** Gives {@code jpc} the annotation processor for {@code @Batched}, which javac finds as a service. */
public final class BatchProcessors {
    private BatchProcessors() {}

    /** A new processor, for one run of javac. */
    public static Processor create() {
        return new BatchProcessor();
    }

    /** Whether this is that processor, whichever class loader it came from. */
    public static boolean isBatchProcessor(Processor processor) {
        return processor.getClass().getName().equals(BatchProcessor.class.getName());
    }
}
