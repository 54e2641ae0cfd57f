package jp.compiler.internal.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import jp.compiler.internal.scan.Outline;
import jp.compiler.internal.text.Problem;
import jp.compiler.internal.text.Report;
import jp.compiler.internal.text.Text;
import org.jspecify.annotations.Nullable;

/** A source file as javac sees it: plain Java, and later with marks. It is read and scanned at first use. */
final class Source extends ForwardingJavaFileObject<JavaFileObject> {
    private final Charset encoding;
    private final Report report;
    private @Nullable Outline outline;
    private @Nullable Text text;

    /** Whether the user named it or an annotation processor wrote it, as against one that javac looked up. */
    boolean explicit;

    /** Whether {@code javaparty} runs it, so that its public class can have any name. */
    boolean launched;

    Source(JavaFileObject file, Charset encoding, Report report) {
        super(file);
        this.encoding = encoding;
        this.report = report;
    }

    JavaFileObject file() {
        return fileObject;
    }

    boolean declaresModule() {
        return isNameCompatible(Modules.DECLARATION, Kind.SOURCE);
    }

    boolean wasRead() {
        return outline != null;
    }

    Outline outline() {
        if (outline == null) {
            try (InputStream in = fileObject.openInputStream()) {
                Text original = decode(ByteBuffer.wrap(in.readAllBytes()));
                outline = declaresModule() ? Outline.scanModule(original, report) : Outline.scan(original, report);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return outline;
    }

    /** A file that cannot be decoded gets an error at its first bad byte, and counts as empty. */
    private Text decode(ByteBuffer bytes) {
        try {
            return textOf(encoding.newDecoder().decode(bytes));
        } catch (CharacterCodingException e) {
            int bad = Byte.toUnsignedInt(bytes.get(bytes.position()));
            Text start = textOf(encoding.decode(bytes.flip()));
            report.error(start, start.content().length(), Problem.UNMAPPABLE_CHARACTER, bad, encoding);
            return textOf("");
        }
    }

    private Text textOf(CharSequence characters) {
        return new Text(getName(), characters.toString().replaceFirst("^\uFEFF", ""));
    }

    Text text() {
        if (text == null) {
            text = outline().plainText();
        }
        return text;
    }

    void setText(Text marked) {
        text = marked;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return (launched && kind == Kind.SOURCE && !simpleName.endsWith("-info"))
                || super.isNameCompatible(simpleName, kind);
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
        try {
            return text().content();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
