package karmi.agent.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import karmi.settings.KarmiSettings;

/** The command that does to a jar what the agent does to classes as they load. */
public final class JarRewriter {
    private static final String USAGE = "usage: java -jar karmi-agent.jar [-cp LIBRARIES] IN.jar OUT.jar";
    private static final String VERSIONED = "^META-INF/versions/[0-9]+/";

    private JarRewriter() {}

    public static void main(String[] args) {
        boolean hasLibraries =
                args.length == 4 && List.of("-cp", "-classpath", "--class-path").contains(args[0]);
        if (List.of(args).contains("--help")) {
            System.out.println(USAGE);
        } else if (!hasLibraries && (args.length != 2 || args[0].startsWith("-") || args[1].startsWith("-"))) {
            DropInAgent.refuse(USAGE);
        } else {
            try {
                KarmiSettings.check();
                rewrite(Path.of(args[args.length - 2]), Path.of(args[args.length - 1]), hasLibraries ? args[1] : "");
            } catch (IllegalArgumentException e) {
                DropInAgent.refuse(String.valueOf(e.getMessage()));
            } catch (IOException e) {
                String cause =
                        e instanceof ZipException ? "it is no jar, or is damaged: " + e.getMessage() : e.toString();
                DropInAgent.refuse("Cannot rewrite " + args[args.length - 2] + ": " + cause);
            }
        }
    }

    /** The output appears whole or not at all. */
    private static void rewrite(Path in, Path out, String libraries) throws IOException {
        if (!Files.isRegularFile(in)) {
            throw new IllegalArgumentException("There is no file " + in);
        }
        if (Files.isDirectory(out) || (Files.exists(out) && Files.isSameFile(in, out))) {
            throw new IllegalArgumentException("The output " + out + " must be another file than the input");
        }
        Path partial = Path.of(out + "." + ProcessHandle.current().pid() + ".part");
        try (ZipFile jar = new ZipFile(in.toFile());
                URLClassLoader loader =
                        new URLClassLoader(classPath(in, libraries), JarRewriter.class.getClassLoader())) {
            try (ZipOutputStream copy = new ZipOutputStream(Files.newOutputStream(partial))) {
                copy(jar, copy, loader);
            }
            Files.move(partial, out, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static URL[] classPath(Path jar, String libraries) throws IOException {
        List<URL> urls = new ArrayList<>(List.of(jar.toUri().toURL()));
        for (String entry : libraries.split(File.pathSeparator, -1)) {
            boolean allJars = entry.equals("*") || entry.endsWith(File.separator + "*");
            Path library = Path.of(allJars ? entry.substring(0, entry.length() - 1) : entry);
            if (!Files.exists(library)) {
                throw new IllegalArgumentException("There is no library " + entry);
            }
            if (allJars) {
                try (Stream<Path> files = Files.list(library)) {
                    for (Path file : files.filter(path -> path.toString().endsWith(".jar"))
                            .sorted()
                            .toList()) {
                        urls.add(file.toUri().toURL());
                    }
                }
            } else if (!entry.isEmpty()) {
                urls.add(library.toUri().toURL());
            }
        }
        return urls.toArray(new URL[0]);
    }

    private static void copy(ZipFile jar, ZipOutputStream out, ClassLoader loader) throws IOException {
        Set<String> varying = new HashSet<>();
        for (ZipEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().matches("(?i)META-INF/[^/]*\\.SF")) {
                throw new IllegalArgumentException(jar.getName()
                        + " is signed, and its signature would not fit. Rewrite it first, and then sign it");
            }
            if (entry.getName().matches(VERSIONED + ".*\\.class")) {
                varying.add(classOf(entry));
            }
        }
        StubCallRewriter aggregation = new StubCallRewriter(varying);
        for (ZipEntry entry : Collections.list(jar.entries())) {
            byte[] bytes;
            try (InputStream in = jar.getInputStream(entry)) {
                bytes = in.readAllBytes();
            }
            if (entry.getName().endsWith(".class") && DropInAgent.isTheProgramsClass(classOf(entry))) {
                bytes = rewrite(classOf(entry), bytes, loader, aggregation);
            }
            // A jar within a jar may have to stay uncompressed, and such an entry states its size and checksum first.
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            entry.setCrc(checksum.getValue());
            entry.setSize(bytes.length);
            entry.setCompressedSize(-1);
            out.putNextEntry(entry);
            out.write(bytes);
        }
    }

    private static String classOf(ZipEntry entry) {
        return entry.getName().replaceFirst(VERSIONED, "").replaceFirst("\\.class$", "");
    }

    private static byte[] rewrite(String name, byte[] classFile, ClassLoader loader, StubCallRewriter aggregation) {
        byte[] aggregated = Objects.requireNonNullElse(aggregation.apply(name, classFile, loader), classFile);
        try {
            return RmiClassRenamer.concerns(classFile, loader) ? RmiClassRenamer.apply(aggregated, loader) : aggregated;
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("Cannot rewrite the class " + name.replace('/', '.') + ": " + e, e);
        }
    }
}
