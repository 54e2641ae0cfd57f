package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checks of shared arrays in a real job, where they need the agent. {@code CheckInserterTest} has the rest. */
class CheckedArraysTest {
    @Test
    void sharedArraysCanGoToTheJdkAndToLibraries() throws Exception {
        Path classes = Programs.emptyFolder("checks");
        Programs.javac(classes, List.of(Path.of("src/test/checks/Unwoven.java")), "");
        Programs.jpc(
                classes,
                List.of(Path.of("src/test/checks/Boundary.java")),
                "-cp",
                Programs.libraries() + File.pathSeparator + classes);
        Programs.javac(
                classes,
                List.of(Path.of("src/test/checks/Assigner.java")),
                Programs.libraries() + File.pathSeparator + classes);

        assertThat(Command.job(
                                "-np",
                                2,
                                "-Dsun.misc.unsafe.memory.access=allow",
                                "-cp",
                                classes,
                                "Boundary",
                                classes + File.separator)
                        .run())
                .isEqualTo(Result.success("""
                        method reference [1, 2, 3]
                        serialized reference [1, 4, 3]
                        constructor reference [1, 5, 3]
                        in a graph 6
                        library 22
                        isolated library 36
                        array of a buffer 9
                        copy to a field [1, 10, 3]
                        aggregated 303
                        marked field 12
                        marked field 12
                        marked field 12
                        13 13 13 13 13 13 13 13 through handles
                        A VarHandle of the shared variable Marked.count would act only on one node
                        Lookup.unreflectSetter, called by reflection or through a method handle, \
                        would not share the arrays that it stores in a @Shared field
                        inherited x 7
                        hidden class 36
                        An element of a shared array has no atomic or volatile access. \
                        Use a plain access in a block that is synchronized on the array.
                        """));
    }
}
