package karmi.transport.spi.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.StringTokenizer;
import java.util.concurrent.TimeUnit;

/**
 * Keeps links from taking the process's last file descriptors. A JVM without any cannot load a class, mend a link, or tell a
 * client why it is turned away. This knows only what Linux tells, and elsewhere refuses nothing.
 */
public final class DescriptorLimit {
    private static final File OPEN = new File("/proc/self/fd");
    private static final File LIMITS = new File("/proc/self/limits");
    private static final String LIMIT_LINE = "Max open files";

    private static final int LEAST_RESERVE = 16;
    private static final int MOST_RESERVE = 256;

    /** What a link can take, with a selector for the thread that waits for it. */
    private static final int PER_LINK = 4;

    /** A count takes time in proportion to its result, so it is trusted for so many times as long as it took. */
    private static final int TRUST = 10;

    private static final long LONGEST_TRUST_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private static volatile long limit;

    // Guarded by the class.
    private static long free;
    private static long linksSinceCount;
    private static long trustedUntil = System.nanoTime();

    private DescriptorLimit() {}

    /**
     * Comes before a new link is used.
     *
     * @param first whether its peer could not be called at all without it, so that it may use the reserve
     */
    public static synchronized void admitLink(boolean first) throws OutOfDescriptorsException {
        long now = System.nanoTime();
        if (now - trustedUntil >= 0 || (linksSinceCount > 0 && linksSinceCount * PER_LINK > free - reserve())) {
            free = countFree();
            linksSinceCount = 0;
            long after = System.nanoTime();
            trustedUntil = after + Math.min(LONGEST_TRUST_NANOS, TRUST * (after - now));
        }
        if (free < (first ? PER_LINK : reserve())) {
            throw new OutOfDescriptorsException("this JVM", limit);
        }
        linksSinceCount++;
    }

    private static long reserve() {
        return Math.max(LEAST_RESERVE, Math.min(MOST_RESERVE, limit / 32));
    }

    private static long countFree() {
        String[] open = OPEN.list();
        if (open != null && limit() > 0) {
            return limit - open.length;
        }
        // Reading needs a descriptor, and asking for a file's existence does not.
        return LIMITS.canRead() && readLimit() == 0 ? 0 : Long.MAX_VALUE;
    }

    /** How many the process may have, or 0 if that is not known. */
    public static long limit() {
        if (limit == 0) {
            limit = readLimit();
        }
        return limit;
    }

    private static long readLimit() {
        try (InputStream in = new FileInputStream(LIMITS)) {
            String text = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
            int line = text.indexOf(LIMIT_LINE);
            return line < 0
                    ? Long.MAX_VALUE
                    : Long.parseLong(new StringTokenizer(text.substring(line + LIMIT_LINE.length())).nextToken());
        } catch (NumberFormatException unlimited) {
            return Long.MAX_VALUE;
        } catch (IOException e) {
            return 0;
        }
    }
}
