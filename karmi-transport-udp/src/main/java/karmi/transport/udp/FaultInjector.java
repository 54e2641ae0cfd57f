package karmi.transport.udp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.SplittableRandom;
import karmi.settings.KarmiSettings;
import org.jspecify.annotations.Nullable;

/** Makes links lose, duplicate and reorder the datagrams that they send, as a bad network would. */
final class FaultInjector {
    private double loss;
    private double duplicate;
    private double reorder;
    private SplittableRandom seeds = new SplittableRandom();

    private FaultInjector() {}

    /** Returns null for a setting that is absent or blank. */
    static @Nullable FaultInjector parse(@Nullable String setting) {
        if (setting == null || setting.isBlank()) {
            return null;
        }
        FaultInjector faults = new FaultInjector();
        for (String item : setting.split(",", -1)) {
            int equals = item.indexOf('=');
            String value = item.substring(equals + 1).strip();
            try {
                switch (item.substring(0, Math.max(0, equals)).strip()) {
                    case "loss" -> faults.loss = probability(value);
                    case "duplicate" -> faults.duplicate = probability(value);
                    case "reorder" -> faults.reorder = probability(value);
                    case "seed" -> faults.seeds = new SplittableRandom(Long.parseLong(value));
                    default -> throw new IllegalArgumentException("no such fault");
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "Cannot use \"" + item + "\" in " + KarmiSettings.UDP_FAULTS
                                + ". It takes loss, duplicate and reorder, each"
                                + " from 0 to 1, and a whole number as seed: loss=0.1,duplicate=0.1,reorder=0.1,seed=7",
                        e);
            }
        }
        return faults;
    }

    private static double probability(String text) {
        double value = Double.parseDouble(text);
        if (value >= 0 && value <= 1) {
            return value;
        }
        throw new IllegalArgumentException("not a probability");
    }

    /** Returns a channel for one thread at a time, which takes every write as one datagram. */
    synchronized WritableByteChannel wrap(WritableByteChannel channel) {
        return new FaultyChannel(channel, seeds.split());
    }

    private final class FaultyChannel implements WritableByteChannel {
        private final WritableByteChannel channel;
        private final SplittableRandom random;

        /** Goes out behind the next datagram. */
        private byte @Nullable [] held;

        FaultyChannel(WritableByteChannel channel, SplittableRandom random) {
            this.channel = channel;
            this.random = random;
        }

        @Override
        public int write(ByteBuffer datagram) throws IOException {
            int length = datagram.remaining();
            if (random.nextDouble() < loss) {
                return length;
            }
            if (held == null && random.nextDouble() < reorder) {
                held = new byte[length];
                datagram.get(held);
                return length;
            }
            send(datagram);
            byte[] late = held;
            if (late != null) {
                held = null;
                send(datagram.clear().put(late).flip());
            }
            return length;
        }

        private void send(ByteBuffer datagram) throws IOException {
            channel.write(datagram);
            if (random.nextDouble() < duplicate) {
                channel.write(datagram.rewind());
            }
        }

        @Override
        public boolean isOpen() {
            return channel.isOpen();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
