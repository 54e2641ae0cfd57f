package jp.compiler.internal.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Gives javac each module's location as an object that only this file manager knows. With {@code --release}, javac first offers
 * each location to a file manager of its own, which accepts any module location of javac's making. It would then read
 * a module's sources and write its classes past the {@link CompilerFileManager}, and so past the weaver.
 */
final class OpaqueModuleLocations extends ForwardingJavaFileManager<JavaFileManager> {
    private record Opaque(Location real) implements Location {
        @Override
        public String getName() {
            return real.getName();
        }

        @Override
        public boolean isOutputLocation() {
            return real.isOutputLocation();
        }

        @Override
        public boolean isModuleOrientedLocation() {
            return real.isModuleOrientedLocation();
        }
    }

    OpaqueModuleLocations(JavaFileManager files) {
        super(files);
    }

    private static @Nullable Location opaque(@Nullable Location location) {
        return location == null ? null : new Opaque(location);
    }

    private static Location real(Location location) {
        return location instanceof Opaque opaque ? opaque.real : location;
    }

    @Override
    public @Nullable Location getLocationForModule(Location location, String module) throws IOException {
        return opaque(super.getLocationForModule(real(location), module));
    }

    @Override
    public @Nullable Location getLocationForModule(Location location, JavaFileObject file) throws IOException {
        return opaque(super.getLocationForModule(real(location), file));
    }

    @Override
    public Iterable<Set<Location>> listLocationsForModules(Location location) throws IOException {
        List<Set<Location>> entries = new ArrayList<>();
        for (Set<Location> entry : super.listLocationsForModules(real(location))) {
            Set<Location> modules = new LinkedHashSet<>();
            entry.forEach(module -> modules.add(new Opaque(module)));
            entries.add(modules);
        }
        return entries;
    }

    @Override
    public String inferModuleName(Location location) throws IOException {
        return super.inferModuleName(real(location));
    }

    @Override
    public boolean hasLocation(Location location) {
        return super.hasLocation(real(location));
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return super.contains(real(location), file);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<Kind> kinds, boolean recurse)
            throws IOException {
        return super.list(real(location), packageName, kinds, recurse);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return super.inferBinaryName(real(location), file);
    }

    @Override
    public JavaFileObject getJavaFileForInput(Location location, String className, Kind kind) throws IOException {
        return super.getJavaFileForInput(real(location), className, kind);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className, Kind kind, FileObject sibling)
            throws IOException {
        return super.getJavaFileForOutput(real(location), className, kind, sibling);
    }

    @Override
    public FileObject getFileForInput(Location location, String packageName, String name) throws IOException {
        return super.getFileForInput(real(location), packageName, name);
    }

    @Override
    public FileObject getFileForOutput(Location location, String packageName, String name, FileObject sibling)
            throws IOException {
        return super.getFileForOutput(real(location), packageName, name, sibling);
    }

    @Override
    public ClassLoader getClassLoader(Location location) {
        return super.getClassLoader(real(location));
    }

    @Override
    public <S> ServiceLoader<S> getServiceLoader(Location location, Class<S> service) throws IOException {
        return super.getServiceLoader(real(location), service);
    }
}
