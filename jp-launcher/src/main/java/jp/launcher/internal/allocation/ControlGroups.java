package jp.launcher.internal.allocation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import karmi.transport.spi.host.ProcFiles;

/**
 * Reads Linux's control groups, of version 1 or 2. Schedulers and systemd limit a group above the process's own, and
 * JDK 17 does not look there.
 */
final class ControlGroups {
    private ControlGroups() {}

    /** The lowest limit of the process's group and of those above it, in megabytes. */
    static long memoryLimit(Path process) {
        try {
            List<String> mounts = Files.readAllLines(process.resolve("mountinfo"), ISO_8859_1);
            long least = HostAllocation.UNLIMITED;
            for (String line : Files.readAllLines(process.resolve("cgroup"), ISO_8859_1)) {
                // ID:CONTROLLERS:PATH, where version 2 names no controller.
                String[] parts = line.split(":", 3);
                if (parts[1].isEmpty() || namesMemory(parts[1])) {
                    least = Math.min(least, limitOf(Path.of(parts[2]), parts[1].isEmpty(), mounts));
                }
            }
            return least;
        } catch (IOException | InvalidPathException e) {
            // This is not Linux, or the locale cannot spell the group. The JVMs go by what they see themselves.
            return HostAllocation.UNLIMITED;
        }
    }

    private static long limitOf(Path group, boolean version2, List<String> mounts) {
        long least = HostAllocation.UNLIMITED;
        for (String mount : mounts) {
            int type = mount.indexOf(version2 ? " - cgroup2 " : " - cgroup ");
            if (type < 0 || !(version2 || namesMemory(mount.substring(mount.lastIndexOf(' ') + 1)))) {
                continue;
            }
            // A container sees only a part of the tree. The fourth field says which, and the fifth where.
            String[] fields = mount.split(" ", -1);
            Path top = Path.of(fields[3].translateEscapes());
            for (Path level = group; level != null && level.startsWith(top); level = level.getParent()) {
                Path file = Path.of(
                        fields[4].translateEscapes(),
                        top.relativize(level).toString(),
                        version2 ? "memory.max" : "memory.limit_in_bytes");
                least = Math.min(least, HostAllocation.megabytesOf(ProcFiles.firstLine(file.toString(), "")));
            }
        }
        return least;
    }

    private static boolean namesMemory(String commaSeparated) {
        return List.of(commaSeparated.split(",", -1)).contains("memory");
    }
}
