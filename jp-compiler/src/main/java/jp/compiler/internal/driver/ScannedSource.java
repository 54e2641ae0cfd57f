package jp.compiler.internal.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import jp.compiler.internal.scan.SourceOutline;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import org.jspecify.annotations.Nullable;

/** A source file as javac sees it: plain Java, and later with marks. It is read and scanned at first use. */
final class ScannedSource extends ForwardingJavaFileObject<JavaFileObject> {
    private final Charset encoding;
    private final ErrorReport report;
    private @Nullable SourceOutline outline;
    private @Nullable SourceText text;

    /** Whether the user named it or an annotation processor wrote it, as against one that javac looked up. */
    boolean explicit;

    /** Whether {@code javaparty} runs it, so that its public class can have any name. */
    boolean launched;

    ScannedSource(JavaFileObject file, Charset encoding, ErrorReport report) {
        super(file);
        this.encoding = encoding;
        this.report = report;
    }

    JavaFileObject file() {
        return fileObject;
    }

    boolean declaresModule() {
        return isNameCompatible(NamedModules.DECLARATION, Kind.SOURCE);
    }

    boolean wasRead() {
        return outline != null;
    }

    SourceOutline outline() {
        if (outline == null) {
            try (InputStream in = fileObject.openInputStream()) {
                SourceText original = decode(ByteBuffer.wrap(in.readAllBytes()));
                outline = declaresModule()
                        ? SourceOutline.scanModule(original, report)
                        : SourceOutline.scan(original, report);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return outline;
    }

    /** A file that cannot be decoded gets an error at its first bad byte, and counts as empty. */
    private SourceText decode(ByteBuffer bytes) {
        try {
            return textOf(encoding.newDecoder().decode(bytes));
        } catch (CharacterCodingException e) {
            int bad = Byte.toUnsignedInt(bytes.get(bytes.position()));
            SourceText start = textOf(encoding.decode(bytes.flip()));
            report.error(start, start.content().length(), CompileError.UNMAPPABLE_CHARACTER, bad, encoding);
            return textOf("");
        }
    }

    private SourceText textOf(CharSequence characters) {
        return new SourceText(getName(), characters.toString().replaceFirst("^\uFEFF", ""));
    }

    SourceText text() {
        if (text == null) {
            text = outline().plainText();
        }
        return text;
    }

    void setText(SourceText marked) {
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
