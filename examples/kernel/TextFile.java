package kernel;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Opens the user's text files. */
final class TextFile {
    private TextFile() {}

    /** A byte-order mark is not part of the text. Bytes that do not decode become U+FFFD. */
    static BufferedReader open(Path file, Charset charset) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(file), charset));
        try {
            in.mark(1);
            if (in.read() != '\uFEFF') in.reset();
            return in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** The JDK's commonest messages only repeat the file's name. */
    static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
    }
}
