package bench.serial;

import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;

/** Fory in its fastest mode that keeps identity: Java only, one schema, generated code and registered classes. */
final class ForyContender implements Contender {
    private final Fory fory;
    private final MemoryBuffer buffer = MemoryBuffer.newHeapBuffer(4096);

    ForyContender(ClassLoader loader, List<Class<?>> classes) {
        LoggerFactory.disableLogging();
        fory = Fory.builder()
                .withXlang(false)
                .withCompatible(false)
                .withRefTracking(true)
                .withRefCopy(true)
                .withMaxDepth(10_000)
                .withClassLoader(loader)
                .build();
        for (Class<?> type : classes) {
            fory.register(type);
        }
    }

    @Override
    public long write(Object graph) {
        buffer.writerIndex(0);
        fory.serialize(buffer, graph);
        return buffer.writerIndex();
    }

    @Override
    public Object read() {
        buffer.readerIndex(0);
        return fory.deserialize(buffer);
    }

    @Override
    public Object copy(Object graph) {
        return fory.copy(graph);
    }
}
