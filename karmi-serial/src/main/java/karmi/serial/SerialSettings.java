package karmi.serial;

import java.util.Locale;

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
    /** The system property for the size limit: bytes, with an optional {@code k}, {@code m} or {@code g}. */
    public static final String MAX_MESSAGE_SIZE = "karmi.maxMessageSize";

    /** The system property for compression: {@code auto}, {@code on} or {@code off}. */
    public static final String COMPRESSION = "karmi.compression";

    /** When large messages are compressed with LZ4. */
    public enum Compression {
        /** While the link is measured to be slower than the compressor. */
        AUTO,
        ON,
        OFF
    }

    public SerialSettings {
        if (maxMessageBytes <= 0) {
            throw new IllegalArgumentException(MAX_MESSAGE_SIZE + " must be positive, but is " + maxMessageBytes);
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
                parseSize(System.getProperty(MAX_MESSAGE_SIZE, "4g")),
                parseCompression(System.getProperty(COMPRESSION, "auto")),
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

    private static long parseSize(String setting) {
        String text = setting.strip().toLowerCase(Locale.ROOT);
        int unit = text.isEmpty() ? 0 : "kmg".indexOf(text.charAt(text.length() - 1)) + 1;
        try {
            long number = Long.parseLong(unit == 0 ? text : text.substring(0, text.length() - 1));
            return Math.multiplyExact(number, 1L << (10 * unit));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    MAX_MESSAGE_SIZE + " must be a size such as 65536, 512m or 4g, but is '" + setting + "'", e);
        }
    }

    private static Compression parseCompression(String setting) {
        for (Compression mode : Compression.values()) {
            if (mode.name().equalsIgnoreCase(setting.strip())) {
                return mode;
            }
        }
        throw new IllegalArgumentException(COMPRESSION + " must be auto, on or off, but is '" + setting + "'");
    }
}
