package jp.compiler.internal.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.tools.JavaFileManager.Location;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** What a compilation with named modules needs beyond javac's own handling. The files must have taken javac's options. */
final class NamedModules {
    static final String DECLARATION = "module-info";

    /** Every module requires the runtime, whose libraries are automatic modules. No user could act on these warnings. */
    static final String LINT = "-Xlint:-requires-automatic,-requires-transitive-automatic";

    /** The one module of the JDK that the runtime needs, and that the JVM resolves only if some module asks for it. */
    private static final String UNSUPPORTED = "jdk.unsupported";

    private NamedModules() {}

    /** Whether the sources belong to named modules, by javac's rules. */
    static boolean areCompiled(StandardJavaFileManager files, Collection<ScannedSource> named) throws IOException {
        return named.stream().anyMatch(ScannedSource::declaresModule)
                || files.hasLocation(StandardLocation.MODULE_SOURCE_PATH)
                || files.hasLocation(StandardLocation.PATCH_MODULE_PATH)
                || declares(files, StandardLocation.SOURCE_PATH, Kind.SOURCE)
                || declares(files, StandardLocation.CLASS_OUTPUT, Kind.CLASS);
    }

    private static boolean declares(StandardJavaFileManager files, Location location, Kind kind) throws IOException {
        return files.hasLocation(location) && files.getJavaFileForInput(location, DECLARATION, kind) != null;
    }

    /** Puts libraries behind the user's module path. */
    static void append(StandardJavaFileManager files, List<Path> libraries) throws IOException {
        Set<Path> path = new LinkedHashSet<>();
        if (files.hasLocation(StandardLocation.MODULE_PATH)) {
            files.getLocationAsPaths(StandardLocation.MODULE_PATH).forEach(path::add);
        }
        path.addAll(libraries);
        files.setLocationFromPaths(StandardLocation.MODULE_PATH, path);
    }

    /** All sources of a module that {@code --module} names, changed or not, since the checks read a whole program. */
    static Iterable<JavaFileObject> sourcesOf(StandardJavaFileManager files, String module) throws IOException {
        if (!files.hasLocation(StandardLocation.MODULE_SOURCE_PATH)) {
            throw new UsageError("--module needs --module-source-path");
        }
        Location location = files.getLocationForModule(StandardLocation.MODULE_SOURCE_PATH, module);
        if (location == null) {
            throw new UsageError("module " + module + " not found in the module source path");
        }
        return files.list(location, "", Set.of(Kind.SOURCE), true);
    }

    /** Where javac finds class files, in its order. It reads the output folder only for the modules that it compiles. */
    static List<Location> classLocations(StandardJavaFileManager files, boolean compiled) throws IOException {
        List<Location> locations = new ArrayList<>();
        if (compiled) {
            files.listLocationsForModules(StandardLocation.PATCH_MODULE_PATH).forEach(locations::addAll);
            if (files.hasLocation(StandardLocation.MODULE_SOURCE_PATH)) {
                // Nothing has been written yet, so the folder may be missing.
                if (Files.isDirectory(files.getLocationAsPaths(StandardLocation.CLASS_OUTPUT)
                        .iterator()
                        .next())) {
                    files.listLocationsForModules(StandardLocation.CLASS_OUTPUT).forEach(locations::addAll);
                }
            } else if (files.hasLocation(StandardLocation.CLASS_OUTPUT)) {
                locations.add(StandardLocation.CLASS_OUTPUT);
            }
        }
        int classPath = locations.size();
        files.listLocationsForModules(StandardLocation.MODULE_PATH).forEach(locations::addAll);
        locations.add(compiled ? locations.size() : classPath, StandardLocation.CLASS_PATH);
        return locations;
    }

    /** Adds to a {@code module-info.class} what the runtime, as an automatic module, cannot require for itself. */
    static byte[] complete(byte[] declaration) {
        ClassNode node = new ClassNode();
        new ClassReader(declaration).accept(node, 0);
        if (node.module.requires.stream().noneMatch(required -> required.module.equals(UNSUPPORTED))) {
            node.module.visitRequire(UNSUPPORTED, Opcodes.ACC_SYNTHETIC, null);
        }
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }
}
