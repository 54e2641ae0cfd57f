package jp.launcher.internal;

import java.io.File;

/** The folder that the commands run from: a checkout, or a copy that was installed or unpacked. */
public final class InstallationFolder {
    private InstallationFolder() {}

    /** As {@code bin/javaparty} has found it. */
    public static String folder() {
        return System.getProperty("jp.home", ".");
    }

    public static String command(String name) {
        return folder() + "/bin/" + name;
    }

    /** The same test as in {@code bin/common.sh}. */
    public static boolean isCheckout() {
        return !new File(folder(), "lib/jp-launcher").isDirectory();
    }
}
