package karmi.serial;

import java.util.Locale;
import karmi.settings.KarmiSettings;

/**
 * The settings of one end of a connection.
 *
 * @param localName this node in error messages, such as {@code node 1}
 * @param peerName the node at the other end in error messages
 * @param maxMessageBytes the largest message that may be sent or received, before compression
 * @param compression whether large messages are sent compressed; a decoder accepts both
 * @param classLoader resolves the classes that messages name
 */
public record SerialSettings(
        String localName, String peerName, long maxMessageBytes, Compression compression, ClassLoader classLoader) {
    /** When large messages are compressed with LZ4. */
    public enum Compression {
        /** While the link is measured to be slower than the compressor. */
        AUTO,
        ON,
        OFF
    }

    public SerialSettings {
        if (maxMessageBytes <= 0) {
            throw new IllegalArgumentException(
                    KarmiSettings.MAX_MESSAGE_SIZE + " must be positive, but is " + maxMessageBytes);
        }
    }

    /**
     * Takes the size limit (4 GiB by default) and compression ({@code auto}) from the system properties, and the calling
     * thread's context class loader.
     *
     * @throws IllegalArgumentException if a property has a bad value
     */
    public static SerialSettings of(String localName, String peerName) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return new SerialSettings(
                localName,
                peerName,
                KarmiSettings.MAX_MESSAGE_SIZE.orElse(4L << 30),
                Compression.valueOf(KarmiSettings.COMPRESSION.orElse("auto").toUpperCase(Locale.ROOT)),
                loader != null ? loader : ClassLoader.getSystemClassLoader());
    }

    public SerialSettings withPeerName(String name) {
        return new SerialSettings(localName, name, maxMessageBytes, compression, classLoader);
    }

    public SerialSettings withMaxMessageBytes(long bytes) {
        return new SerialSettings(localName, peerName, bytes, compression, classLoader);
    }

    public SerialSettings withCompression(Compression mode) {
        return new SerialSettings(localName, peerName, maxMessageBytes, mode, classLoader);
    }

    public SerialSettings withClassLoader(ClassLoader loader) {
        return new SerialSettings(localName, peerName, maxMessageBytes, compression, loader);
    }
}
