package jp.compiler.internal.driver;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import jp.compiler.internal.copies.bytecode.VisibleClassFiles;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.ErrorReport;
import org.jspecify.annotations.Nullable;

/** Gives javac every source as plain Java, wherever it finds it, and keeps its class files in memory for the weaver. */
final class CompilerFileManager extends ForwardingJavaFileManager<StandardJavaFileManager>
        implements VisibleClassFiles {
    /**
     * A class file that javac wrote.
     *
     * @param location the output folder, or the part of it for the class's module
     */
    record Output(ScannedSource source, Location location, ByteArrayOutputStream bytes) {}

    private final Charset encoding;
    private final ErrorReport report;
    private final Map<URI, ScannedSource> sources = new LinkedHashMap<>();

    private final Set<List<String>> moduleOptions = new HashSet<>();

    /** Kept, since listing the module path opens each of its jars. */
    private @Nullable List<Location> classLocations;

    /** By internal name. */
    final Map<String, Output> outputs = new LinkedHashMap<>();

    /** Each module's {@code module-info.class}, by its output folder. */
    final Map<Location, Output> declarations = new LinkedHashMap<>();

    /** Whether the sources belong to named modules. */
    boolean modular;

    /** The sources that annotation processors have written. */
    final List<ScannedSource> generated = new ArrayList<>();

    /** Whether the processors have written their files already, so that what they write now is dropped. */
    boolean repeating;

    /** Unless null, this takes the woven classes, by internal name, and no file is written. */
    @Nullable
    Map<String, byte[]> kept;

    CompilerFileManager(StandardJavaFileManager files, Charset encoding, ErrorReport report) {
        super(files);
        this.encoding = encoding;
        this.report = report;
    }

    ScannedSource sourceOf(JavaFileObject file) {
        return sources.computeIfAbsent(file.toUri().normalize(), unused -> new ScannedSource(file, encoding, report));
    }

    Collection<ScannedSource> readSources() {
        return sources.values().stream().filter(ScannedSource::wasRead).toList();
    }

    /** The class file of a class that is not being compiled, or null. */
    @Override
    public byte @Nullable [] readClass(String internalName) {
        try (InputStream in = openClass(internalName)) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> classesUnder(String packageName) {
        List<String> names = new ArrayList<>();
        try {
            for (Location location : classLocations()) {
                fileManager
                        .list(location, packageName.replace('/', '.'), Set.of(Kind.CLASS), !packageName.isEmpty())
                        .forEach(file -> names.add(
                                fileManager.inferBinaryName(location, file).replace('.', '/')));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        names.sort(null);
        return names;
    }

    private @Nullable InputStream openClass(String internalName) throws IOException {
        InputStream jdk = ClassLoader.getPlatformClassLoader().getResourceAsStream(internalName + ".class");
        if (jdk != null) {
            return jdk;
        }
        for (Location location : classLocations()) {
            JavaFileObject file = fileManager.getJavaFileForInput(location, internalName.replace('/', '.'), Kind.CLASS);
            if (file != null) {
                return file.openInputStream();
            }
        }
        return null;
    }

    private List<Location> classLocations() throws IOException {
        if (classLocations == null) {
            classLocations = NamedModules.classLocations(fileManager, modular);
        }
        return classLocations;
    }

    /** Writes a class that was woven from {@code origin}. Without {@code -d}, one of another package goes under its root. */
    void writeClass(String origin, String internalName, Output output, byte[] bytes) throws IOException {
        if (kept != null) {
            kept.put(internalName, bytes);
            return;
        }
        JavaFileObject file = fileManager.getJavaFileForOutput(
                output.location, internalName.replace('/', '.'), Kind.CLASS, output.source.file());
        if (!internalName.startsWith(origin) && !fileManager.hasLocation(StandardLocation.CLASS_OUTPUT)) {
            String up = "../".repeat((int) origin.chars().filter(c -> c == '/').count());
            Path path = Path.of(file.toUri())
                    .resolveSibling(up + internalName + ".class")
                    .normalize();
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            Files.write(path, bytes);
            return;
        }
        try (OutputStream out = file.openOutputStream()) {
            out.write(bytes);
        } catch (IOException e) {
            throw new IOException(file.getName() + ": " + e.getMessage(), e);
        }
    }

    /** Each run of javac passes the options again, but the file manager takes these only once. */
    @Override
    public boolean handleOption(String option, Iterator<String> rest) {
        if (!option.equals("--module-source-path") && !option.equals("--patch-module")) {
            return super.handleOption(option, rest);
        }
        String value = rest.next();
        return !moduleOptions.add(List.of(option, value))
                || super.handleOption(option, List.of(value).iterator());
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<Kind> kinds, boolean recurse)
            throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        super.list(location, packageName, kinds, recurse).forEach(file -> files.add(wrap(file)));
        return files;
    }

    @Override
    public @Nullable JavaFileObject getJavaFileForInput(Location location, String className, Kind kind)
            throws IOException {
        JavaFileObject file = super.getJavaFileForInput(location, className, kind);
        return file == null ? null : wrap(file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, Kind kind, @Nullable FileObject sibling) throws IOException {
        JavaFileObject file =
                super.getJavaFileForOutput(location, className, kind, sibling == null ? null : unwrap(sibling));
        if (kind == Kind.SOURCE && repeating && sources.containsKey(file.toUri().normalize())) {
            return new Written(new Found(file));
        }
        if (kind == Kind.SOURCE) {
            ScannedSource source =
                    new ScannedSource(kept == null ? file : new InMemorySource(file, encoding), encoding, report);
            source.explicit = true;
            sources.put(file.toUri().normalize(), source);
            generated.add(source);
            return source;
        }
        if (kind != Kind.CLASS
                || !(sibling instanceof ScannedSource || sibling instanceof Found || sibling instanceof Written)) {
            return repeating ? new Written(file) : file;
        }
        ScannedSource source = sourceOf((JavaFileObject) sibling);
        return new ForwardingJavaFileObject<>(file) {
            @Override
            public OutputStream openOutputStream() {
                Output output = new Output(source, location, new ByteArrayOutputStream());
                if (className.equals(NamedModules.DECLARATION)) {
                    declarations.put(location, output);
                } else if (outputs.put(className.replace('.', '/'), output) != null && !className.endsWith("-info")) {
                    report.error(source.text(), 0, CompileError.CLASS_IN_TWO_MODULES, className);
                }
                return output.bytes;
            }
        };
    }

    @Override
    public FileObject getFileForOutput(Location location, String packageName, String name, @Nullable FileObject sibling)
            throws IOException {
        FileObject file = super.getFileForOutput(location, packageName, name, sibling == null ? null : unwrap(sibling));
        return repeating && file instanceof JavaFileObject resource ? new Written(resource) : file;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return super.inferBinaryName(location, (JavaFileObject) unwrap(file));
    }

    @Override
    public boolean isSameFile(FileObject first, FileObject second) {
        return super.isSameFile(unwrap(first), unwrap(second));
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return super.contains(location, unwrap(file));
    }

    @Override
    public Location getLocationForModule(Location location, JavaFileObject file) throws IOException {
        return super.getLocationForModule(location, (JavaFileObject) unwrap(file));
    }

    private JavaFileObject wrap(JavaFileObject file) {
        return file.getKind() == Kind.SOURCE ? new Found(file) : file;
    }

    private static FileObject unwrap(FileObject file) {
        if (file instanceof Written written) {
            return unwrap(written.file());
        }
        if (file instanceof Found found) {
            return found.file();
        }
        return file instanceof ScannedSource source ? source.file() : file;
    }

    /** A file that a processor wrote in the first run. It stays as it is. */
    private static final class Written extends ForwardingJavaFileObject<JavaFileObject> {
        Written(JavaFileObject file) {
            super(file);
        }

        JavaFileObject file() {
            return fileObject;
        }

        @Override
        public OutputStream openOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public Writer openWriter() {
            return Writer.nullWriter();
        }

        @Override
        public boolean delete() {
            return false;
        }
    }

    /** A source on a search path. It shares its text with any other name of the file, but only it knows its package. */
    private final class Found extends ForwardingJavaFileObject<JavaFileObject> {
        Found(JavaFileObject file) {
            super(file);
        }

        JavaFileObject file() {
            return fileObject;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return sourceOf(fileObject).getCharContent(ignoreEncodingErrors);
        }
    }
}
