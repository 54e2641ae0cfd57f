package jp.compiler.internal.driver;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;

/** A generated source that has the name of a file, and stays in memory. */
final class InMemorySource extends ForwardingJavaFileObject<JavaFileObject> {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Charset encoding;

    InMemorySource(JavaFileObject file, Charset encoding) {
        super(file);
        this.encoding = encoding;
    }

    @Override
    public InputStream openInputStream() {
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    @Override
    public OutputStream openOutputStream() {
        return bytes;
    }

    @Override
    public Writer openWriter() {
        return new OutputStreamWriter(bytes, encoding);
    }

    @Override
    public boolean delete() {
        return false;
    }
}
