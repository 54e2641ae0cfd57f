package jp.spi.checkpoint;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import jp.internal.checkpoint.store.CheckpointFolder;
import jp.internal.checkpoint.store.CheckpointManifest;
import jp.internal.checkpoint.store.DamagedCheckpointException;

/** Describes the checkpoints in a folder. It needs no job, and none of the program's classes. */
public final class CheckpointDescription {
    private CheckpointDescription() {}

    /**
     * Prints each checkpoint's time, size, classes and health, newest first. It reads every byte.
     *
     * @return whether the newest is whole
     * @throws IOException with one line, if the folder has no checkpoint or cannot be read
     */
    public static boolean describe(Path folder, PrintStream out) throws IOException {
        try {
            CheckpointFolder store = new CheckpointFolder(folder);
            List<Path> checkpoints = store.checkpoints();
            List<Path> unfinished = store.unfinished();
            if (checkpoints.isEmpty()) {
                throw new IOException(folder + whyEmpty(folder, !unfinished.isEmpty()));
            }
            boolean newestIsWhole = describeOne(checkpoints.get(0), out);
            for (Path earlier : checkpoints.subList(1, checkpoints.size())) {
                describeOne(earlier, out);
            }
            unfinished.forEach(
                    left -> out.println(left.getFileName() + ": a save that was cut short, or is under way"));
            return newestIsWhole;
        } catch (IOException e) {
            throw new IOException(CheckpointFolder.describe(e), e);
        }
    }

    private static String whyEmpty(Path folder, boolean hasUnfinished) {
        if (!Files.exists(folder)) {
            return " does not exist";
        }
        return hasUnfinished ? " has no checkpoint, only a save that was cut short" : " has no checkpoint";
    }

    private static boolean describeOne(Path checkpoint, PrintStream out) throws IOException {
        CheckpointManifest manifest = null;
        String damage = null;
        try {
            manifest = CheckpointManifest.read(checkpoint);
            for (int part = 0; part < manifest.parts().size(); part++) {
                manifest.verify(checkpoint, part, bytes -> {});
            }
        } catch (DamagedCheckpointException e) {
            damage = e.getMessage();
        }
        out.println(checkpoint.getFileName() + ": " + (damage == null ? "whole" : "damaged, " + damage));
        if (manifest != null) {
            int parts = manifest.parts().size();
            out.println("  saved    "
                    + DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss xxx", Locale.ROOT)
                            .format(manifest.time().atZone(ZoneId.systemDefault())));
            out.println("  size     " + CheckpointManifest.size(manifest.bytes()) + ", from " + parts
                    + (parts == 1 ? " node" : " nodes"));
            out.println("  root     " + manifest.root());
            out.println("  classes");
            manifest.classes().forEach((name, count) -> out.printf(Locale.ROOT, "  %,11d  %s%n", count, name));
        }
        return damage == null;
    }
}
