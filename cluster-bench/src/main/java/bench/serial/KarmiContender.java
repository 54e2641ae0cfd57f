package bench.serial;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import karmi.serial.ByteSink;
import karmi.serial.ByteSource;
import karmi.serial.Copier;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import karmi.serial.ObjectPolicy;
import karmi.serial.SerialSettings;
import org.jspecify.annotations.Nullable;

/** One connection's encoder and decoder, with chunks of the size that a transport offers. */
final class KarmiContender implements Contender {
    private static final int CHUNK = 64 * 1024;

    private final SerialSettings settings;
    private final Encoder encoder;
    private final Copier copier = new Copier(ObjectPolicy.COPY_ALL);
    private final List<ByteBuffer> chunks = new ArrayList<>();
    private final Sink sink = new Sink();
    private final Source source = new Source();
    private @Nullable Decoder decoder;
    private int current;
    private long size;

    KarmiContender(ClassLoader loader) {
        settings = SerialSettings.of("reader", "writer").withClassLoader(loader);
        encoder = new Encoder(ObjectPolicy.COPY_ALL, settings);
    }

    @Override
    public long write(Object graph) {
        current = 0;
        size = 0;
        encoder.begin(sink);
        encoder.writeObject(graph);
        int last = encoder.end().flip().limit();
        return size + last;
    }

    @Override
    public @Nullable Object read() {
        if (decoder == null) {
            decoder = new Decoder(ObjectPolicy.COPY_ALL, settings);
        }
        current = 0;
        decoder.begin(source);
        Object graph = decoder.readObject();
        Runnable rest = decoder.end();
        if (rest != null) {
            rest.run();
        }
        return graph;
    }

    @Override
    public Object copy(Object graph) {
        return copier.copy(graph);
    }

    private final class Sink implements ByteSink {
        @Override
        public ByteBuffer open() {
            if (current == chunks.size()) {
                chunks.add(ByteBuffer.allocate(CHUNK));
            }
            return chunks.get(current++).clear();
        }

        @Override
        public ByteBuffer flush(ByteBuffer full) {
            size += full.flip().limit();
            return open();
        }
    }

    private final class Source implements ByteSource {
        @Override
        public ByteBuffer open() {
            return next();
        }

        @Override
        public ByteBuffer next() {
            return chunks.get(current++);
        }
    }
}
