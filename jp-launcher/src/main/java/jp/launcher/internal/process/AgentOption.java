package jp.launcher.internal.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.program.ModulePath;
import jp.spi.AgentNeed;
import jp.spi.CompiledNames;
import jp.spi.JobSettings;

/**
 * Gives the nodes the runtime's Java agent, unless the program's classes show that it would have nothing to do. A JVM
 * with an agent starts slower, since it goes without the {@link ClassArchive}.
 */
final class AgentOption {
    /** A class path such as {@code .} can be a whole home folder, and searching on would cost more than the agent. */
    private static final int MOST_FILES = 2000;

    /**
     * The slow paths of shared arrays, in {@code jp.internal.shared}. The JIT would otherwise copy them into each other and into the
     * program's loops, and spend many seconds on that with the cores that those loops want.
     */
    private static final List<String> NOT_INLINED = List.of(
            "ArrayChecks::read",
            "ArrayChecks::beforeWrite",
            "ArrayChecks::element",
            "ArrayChecks::mark*",
            "ArrayChecks::prepare",
            "ArrayChecks::store",
            "BatchExchange::*",
            "PrimitiveArray::changes",
            "PrimitiveArray::merge",
            "PrimitiveArray::store",
            "SharedMemory::*",
            "protocol.BatchFormat::*",
            "protocol.Channel::*",
            "protocol.Coherence::*",
            "protocol.CopyService::*",
            "protocol.HomeService::*",
            "protocol.Outbox::*",
            "storage.ArrayTable::probe");

    private int files;
    private boolean showsHashCodes;

    private AgentOption() {}

    static AgentNeed needOf(JobProgram program) {
        AgentOption search = new AgentOption();
        if (search.isNeededBy(program)) {
            return AgentNeed.REWRITING;
        }
        return search.showsHashCodes ? AgentNeed.HASH_CODES : AgentNeed.NOTHING;
    }

    /** These go before the user's agents, which could file classes under their old hash codes. */
    static List<String> forHashCodes(AgentNeed need, boolean onlyNode) throws LaunchException {
        if (need == AgentNeed.NOTHING || onlyNode) {
            return List.of();
        }
        List<String> options = new ArrayList<>(AgentNeed.hashCodeOptions());
        options.add(String.join("=", agent(), AgentNeed.HASH_CODES.name()));
        return options;
    }

    /**
     * These follow the user's agents, which thus see each class as it is in its file: JaCoCo knows a class by its bytes. The only
     * node of a job needs its classes rewritten too, so that reflection initializes a remote class.
     */
    static List<String> forRewriting(AgentNeed need, boolean onlyNode) throws LaunchException {
        if (need != AgentNeed.REWRITING) {
            return List.of();
        }
        // The JIT leaves out methods of over 8,000 bytes, and the agent's checks can make one so large.
        List<String> options = new ArrayList<>(List.of("-XX:-DontCompileHugeMethods"));
        if (!onlyNode) {
            options.add("-XX:CompileCommand=quiet");
            for (String method : NOT_INLINED) {
                options.add("-XX:CompileCommand=dontinline,jp.internal.shared.".concat(method));
            }
        }
        options.add(onlyNode ? agent() : String.join("=", agent(), need.name()));
        return options;
    }

    private static String agent() throws LaunchException {
        String jar = runtimeJar();
        // The JVM takes what follows an equals sign for the agent's own options.
        if (jar.contains("=")) {
            throw LaunchException.failure("This program needs JavaParty's Java agent, and Java cannot load that from "
                    + jar + ". Install JavaParty at a path without an equals sign.");
        }
        return "-javaagent:".concat(jar);
    }

    private static String runtimeJar() {
        for (String entry : NodeCommand.libraries().split(File.pathSeparator, -1)) {
            if (new File(entry).getName().startsWith("jp-runtime")) {
                return entry;
            }
        }
        throw new IllegalStateException("The launcher's class path has no jp-runtime.jar");
    }

    /** Whether classes must be rewritten. */
    private boolean isNeededBy(JobProgram program) {
        ModulePath modulePath = program.modulePath();
        String options = program.allJvmOptions();
        // These can name classes that are not searched here.
        if (options.contains("--patch-module")
                || (modulePath.entries().isEmpty() && options.contains("--module-path"))) {
            return true;
        }
        // This JVM's charset is not the node's, so it may be unable to name a folder that the node can.
        if (program.environment().charset() != null && !program.classPath().matches("\\p{ASCII}*")) {
            return true;
        }
        try {
            List<String> entries = new ArrayList<>(List.of(program.classPath().split(File.pathSeparator, -1)));
            entries.addAll(modulePath.locations());
            for (String entry : entries) {
                File file = new File(entry.isEmpty() ? "." : entry);
                if (entry.endsWith("*") || (file.isFile() ? isNeededByJar(file) : isNeededByFolder(file, ""))) {
                    return true;
                }
            }
            return false;
        } catch (IOException | RuntimeException unreadable) {
            // The nodes will say what is wrong with the file, if they need it.
            return true;
        }
    }

    private boolean isNeededByFolder(File folder, String prefix) throws IOException {
        File[] children = folder.listFiles();
        for (File child : children == null ? new File[0] : children) {
            String name = prefix.concat(child.getName());
            if (++files > MOST_FILES) {
                return true;
            }
            if (isProgramClass(name)
                    ? isNeededBy(name, new FileInputStream(child))
                    : mayBePackage(child.getName()) && isNeededByFolder(child, name.concat("/"))) {
                return true;
            }
        }
        return false;
    }

    private boolean isNeededByJar(File file) throws IOException {
        try (JarFile jar = new JarFile(file, false)) {
            Manifest manifest = jar.getManifest();
            Attributes entries = manifest == null ? new Attributes() : manifest.getMainAttributes();
            // Either can bring in classes that this search does not see.
            if (entries.containsKey(Attributes.Name.CLASS_PATH)
                    || entries.getValue(JobSettings.LAUNCHER_AGENT_ENTRY) != null) {
                return true;
            }
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (isProgramClass(entry.getName())
                        && (++files > MOST_FILES || isNeededBy(entry.getName(), jar.getInputStream(entry)))) {
                    return true;
                }
            }
            return false;
        }
    }

    private static boolean mayBePackage(String folder) {
        return (folder.indexOf('.') < 0 && folder.indexOf('-') < 0 && folder.indexOf(' ') < 0)
                || CompiledNames.NO_PACKAGE.equals(".".concat(folder));
    }

    private static boolean isProgramClass(String path) {
        return path.endsWith(".class") && !path.endsWith("-info.class") && AgentNeed.concerns(path);
    }

    private boolean isNeededBy(String path, InputStream classFile) throws IOException {
        try (classFile) {
            AgentNeed need = AgentNeed.of(path, classFile.readAllBytes());
            showsHashCodes |= need == AgentNeed.HASH_CODES;
            return need == AgentNeed.REWRITING;
        }
    }
}
