package jp.launcher;

import java.io.File;
import java.io.IOException;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** The jar of {@code -jar}. The nodes' JVMs follow its {@code Class-Path} by themselves. */
final class ProgramJar {
    private ProgramJar() {}

    static String mainClassOf(String path) throws LaunchException {
        if (!new File(path).isFile()) {
            throw LaunchException.failure("Could not find the jar " + path);
        }
        try (JarFile jar = new JarFile(path, false)) {
            Manifest manifest = jar.getManifest();
            String name = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
            if (name == null || name.isBlank()) {
                throw LaunchException.failure("The manifest of " + path + " names no Main-Class.");
            }
            return name.strip();
        } catch (IOException e) {
            throw LaunchException.failure("Could not read the jar " + path + ": " + e.getMessage());
        }
    }
}
