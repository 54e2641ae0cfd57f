package jp.internal.modules;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import karmi.serial.spi.JdkAccess;
import karmi.serial.spi.ProductClasses;

/** The modules that this JVM took from its module path. */
public final class ProgramModules {
    private ProgramModules() {}

    /** JavaParty's own libraries are among them, if the program requires those. */
    private static List<Module> all() {
        List<Module> modules = new ArrayList<>();
        if (System.getProperty("jdk.module.path") != null) {
            for (Module module : ModuleLayer.boot().modules()) {
                if (!isJdk(module)) {
                    modules.add(module);
                }
            }
        }
        return modules;
    }

    /** Whether the module is part of the JDK's image. */
    public static boolean isJdk(Module module) {
        if (!ModuleLayer.boot().equals(module.getLayer())) {
            return false;
        }
        ResolvedModule resolved =
                ModuleLayer.boot().configuration().findModule(module.getName()).orElseThrow();
        Optional<URI> location = resolved.reference().location();
        return location.isPresent() && location.get().getScheme().equals("jrt");
    }

    /**
     * Opens their packages to JavaParty, and to no one else, since a call copies objects that plain Java would only pass. It also
     * lets them read JavaParty, which the agent's hooks and generated stubs call from their packages.
     */
    public static void open() {
        for (Module module : all()) {
            open(module);
        }
    }

    /** The same for one module of any layer. One of the JDK's only comes to read JavaParty. */
    public static void open(Module module) {
        if (module.getLayer() == null) {
            return;
        }
        Module runtime = ProgramModules.class.getModule();
        List<String> closed = new ArrayList<>();
        for (String name : isJdk(module) ? Set.<String>of() : module.getPackages()) {
            if (!module.isOpen(name, runtime) || !module.isOpen(name, JdkAccess.class.getModule())) {
                closed.add(name);
            }
        }
        if (closed.isEmpty() && module.canRead(runtime)) {
            return;
        }
        List<Module> libraries = new ArrayList<>();
        for (Module other : ModuleLayer.boot().modules()) {
            if (ProductClasses.has(other.getName())) {
                libraries.add(other);
            }
        }
        // Last, since another thread takes it to mean that all is done.
        libraries.add(runtime);
        try {
            MethodHandle addReads = JdkAccess.LOOKUP.findVirtual(
                    Module.class, "implAddReads", MethodType.methodType(void.class, Module.class));
            MethodHandle addOpens = JdkAccess.LOOKUP.findVirtual(
                    Module.class, "implAddOpens", MethodType.methodType(void.class, String.class, Module.class));
            for (Module library : libraries) {
                addReads.invokeExact(module, library);
                for (String name : closed) {
                    addOpens.invokeExact(module, name, library);
                }
            }
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }

    /** Whether one of them has this class file, which need not be in any of its packages. */
    static boolean contain(String className) {
        for (Module module : all()) {
            try (InputStream file =
                    module.getResourceAsStream(className.replace('.', '/').concat(".class"))) {
                if (file != null) {
                    return true;
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return false;
    }
}
