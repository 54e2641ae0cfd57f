package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import jp.spi.control.JobTicket;

/** Looks for a job's ticket or secret where it must not be. */
final class Leaks {
    private Leaks() {}

    /** From the environment of any of these processes, which only their user can read. */
    static String ticketOf(List<ProcessHandle> processes) {
        return processes.stream()
                .flatMap(process -> Stream.of(read(process, "environ").split("\0")))
                .filter(variable -> variable.startsWith(JobTicket.VARIABLE + "="))
                .map(variable -> variable.substring(JobTicket.VARIABLE.length() + 1))
                .findAny()
                .orElseThrow();
    }

    static String digitsOf(String ticket) {
        return ticket.substring(ticket.indexOf('-') + 1);
    }

    /** Gives an empty text for a process that has ended. */
    static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    /** Reads the files whose own permissions let other users in. */
    static void assertInNoOpenFile(Path folder, String... texts) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!Collections.disjoint(Files.getPosixFilePermissions(file), List.of(GROUP_READ, OTHERS_READ))) {
                    String content = Files.readString(file, ISO_8859_1);
                    assertThat(texts).as("in " + file).noneMatch(content::contains);
                }
            }
        }
    }
}
