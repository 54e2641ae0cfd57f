package jp.internal.defaults;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import jp.internal.output.WholeFormatPrintStream;
import org.jspecify.annotations.Nullable;

/**
 * Prints to a stream on another node. Each call becomes the same call there, since that stream has its own charset and
 * may override any of them. Objects are turned into text here.
 */
final class ForwardingPrintStream extends WholeFormatPrintStream {
    final SharedDefault target;

    ForwardingPrintStream(SharedDefault target) {
        super(Charset.defaultCharset());
        this.target = target;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        target.invoke(
                "write",
                new Class<?>[] {byte[].class, int.class, int.class},
                Arrays.copyOfRange(bytes, offset, offset + length),
                0,
                length);
    }

    @Override
    public void write(int b) {
        target.print("write", int.class, b);
    }

    @Override
    public void flush() {
        target.invoke("flush");
    }

    @Override
    public void close() {
        target.invoke("close");
    }

    @Override
    public boolean checkError() {
        return Boolean.TRUE.equals(target.invoke("checkError"));
    }

    @Override
    protected void printFormatted(String text) {
        target.invoke("printf", new Class<?>[] {String.class, Object[].class}, "%s", new Object[] {text});
    }

    @Override
    public void println() {
        target.invoke("println");
    }

    @Override
    public void print(boolean value) {
        target.print("print", boolean.class, value);
    }

    @Override
    public void print(char value) {
        target.print("print", char.class, value);
    }

    @Override
    public void print(int value) {
        target.print("print", int.class, value);
    }

    @Override
    public void print(long value) {
        target.print("print", long.class, value);
    }

    @Override
    public void print(float value) {
        target.print("print", float.class, value);
    }

    @Override
    public void print(double value) {
        target.print("print", double.class, value);
    }

    @Override
    public void print(char[] value) {
        target.print("print", char[].class, value);
    }

    @Override
    public void print(@Nullable String value) {
        target.print("print", String.class, value);
    }

    @Override
    public void print(@Nullable Object value) {
        target.print("print", Object.class, String.valueOf(value));
    }

    @Override
    public void println(boolean value) {
        target.print("println", boolean.class, value);
    }

    @Override
    public void println(char value) {
        target.print("println", char.class, value);
    }

    @Override
    public void println(int value) {
        target.print("println", int.class, value);
    }

    @Override
    public void println(long value) {
        target.print("println", long.class, value);
    }

    @Override
    public void println(float value) {
        target.print("println", float.class, value);
    }

    @Override
    public void println(double value) {
        target.print("println", double.class, value);
    }

    @Override
    public void println(char[] value) {
        target.print("println", char[].class, value);
    }

    @Override
    public void println(@Nullable String value) {
        target.print("println", String.class, value);
    }

    @Override
    public void println(@Nullable Object value) {
        target.print("println", Object.class, String.valueOf(value));
    }
}
