package jp.internal.output;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node's {@code System.out} or {@code System.err}. Each call becomes one {@link NodeOutput#print}, where {@code
 * PrintStream} would write a long string in pieces, and a format piece by piece. The program's {@code toString} methods
 * run before any lock is taken.
 */
public final class NodePrintStream extends WholeFormatPrintStream {
    private final NodeOutput output;
    private final int stream;
    private final Charset charset;
    private boolean closed;

    /** The first half of a surrogate pair that was printed alone, as by a loop over a string's chars. */
    private String pending = "";

    private NodePrintStream(NodeOutput output, int stream, Charset charset) {
        super(charset);
        this.output = output;
        this.stream = stream;
        this.charset = charset;
    }

    /** Replaces both streams, and keeps their charsets. */
    public static void install(NodeOutput output) {
        System.setOut(new NodePrintStream(output, NodeOutput.OUT, charsetOf(System.out, "sun.stdout.encoding")));
        System.setErr(new NodePrintStream(output, NodeOutput.ERR, charsetOf(System.err, "sun.stderr.encoding")));
    }

    private static Charset charsetOf(PrintStream original, String propertyOfJdk17) {
        try {
            if (Runtime.version().feature() > 17) {
                return (Charset) PrintStream.class.getMethod("charset").invoke(original);
            }
            String name = System.getProperty(propertyOfJdk17);
            return name == null ? Charset.defaultCharset() : Charset.forName(name);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            return Charset.defaultCharset();
        }
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (closed || (length > 0 && !output.print(stream, bytes, offset, length))) {
            setError();
        }
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void close() {
        closed = true;
    }

    private synchronized void emit(String text) {
        String whole = pending.concat(text);
        int end = whole.length();
        if (end > 0 && Character.isHighSurrogate(whole.charAt(end - 1))) {
            end--;
        }
        pending = whole.substring(end);
        byte[] bytes = whole.substring(0, end).getBytes(charset);
        write(bytes, 0, bytes.length);
    }

    @Override
    protected void printFormatted(String text) {
        emit(text);
    }

    @Override
    public void print(@Nullable String text) {
        emit(String.valueOf(text));
    }

    @Override
    public void println(@Nullable String text) {
        emit(String.valueOf(text).concat(System.lineSeparator()));
    }

    @Override
    public void println() {
        emit(System.lineSeparator());
    }

    @Override
    public void print(boolean value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(boolean value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(char value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(char value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(int value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(int value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(long value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(long value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(float value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(float value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(double value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(double value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(char[] value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(char[] value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(@Nullable Object value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(@Nullable Object value) {
        println(String.valueOf(value));
    }
}
