package jp.internal.output;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A stream whose {@code printf} gives one text, made with no lock held, where {@code PrintStream} writes piece by piece. */
public abstract class WholeFormatPrintStream extends PrintStream {
    protected WholeFormatPrintStream(Charset charset) {
        super(OutputStream.nullOutputStream(), false, charset);
    }

    protected abstract void printFormatted(String text);

    @Override
    public PrintStream format(String format, @Nullable Object... arguments) {
        return format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
    }

    @Override
    public PrintStream format(@Nullable Locale locale, String format, @Nullable Object... arguments) {
        StringBuilder text = new StringBuilder();
        try {
            new Formatter(text, locale).format(format, arguments);
        } finally {
            // As in Java, what came before a faulty conversion is printed.
            printFormatted(text.toString());
        }
        return this;
    }
}
