package jp.launcher.internal.agreement;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Tells builds of the project apart, also two that have one version number. It guards against mistakes, not attacks. */
public final class BuildFingerprint {
    /** Of the launcher's jars, which are also the nodes'. */
    public static final long OWN = of(System.getProperty("java.class.path"));

    private BuildFingerprint() {}

    /** Adds up the checksums that jars have of their classes, so neither dates nor order count, and no class is read. */
    private static long of(String classPath) {
        long sum = 0;
        for (String path : classPath.split(File.pathSeparator, -1)) {
            try (ZipFile jar = new ZipFile(path)) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    sum += entry.getName().endsWith(".class") ? entry.getCrc() : 0;
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return sum;
    }
}
