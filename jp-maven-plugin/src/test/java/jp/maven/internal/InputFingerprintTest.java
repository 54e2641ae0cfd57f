package jp.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFingerprintTest {
    @TempDir
    Path folder;

    private String print(String... arguments) throws IOException {
        return InputFingerprint.of(
                List.of(arguments),
                List.of(folder.resolve("A.java")),
                List.of(folder.resolve("classes"), folder.resolve("library.jar")));
    }

    @Test
    void changesWithEachInput() throws IOException {
        Files.createDirectory(folder.resolve("classes"));
        Files.writeString(folder.resolve("A.java"), "one");
        List<String> prints = new ArrayList<>(List.of(print(), print("-g")));
        for (String input : List.of("A.java", "classes/B.class", "library.jar")) {
            Files.writeString(folder.resolve(input), "two");
            prints.add(print());
        }
        Files.setLastModifiedTime(folder.resolve("library.jar"), FileTime.fromMillis(1000));
        prints.add(print());
        assertThat(prints).doesNotHaveDuplicates();
    }

    @Test
    void ignoresResourcesAndTheTimesOfSources() throws IOException {
        Files.createDirectory(folder.resolve("classes"));
        Path source = Files.writeString(folder.resolve("A.java"), "one");
        String before = print();
        Files.writeString(folder.resolve("classes/resource.txt"), "new");
        Files.setLastModifiedTime(source, FileTime.fromMillis(1000));
        assertThat(print()).isEqualTo(before);
    }
}
