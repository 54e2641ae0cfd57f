package jp.launcher.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VmLogTest {
    private static final String LOG = """
            <?xml version='1.0' encoding='UTF-8'?>
            <vm_arguments>
            Full thread dump is an argument
            </vm_arguments>
            <tty>
            <writer thread='1'/>
            before &lt;a&gt; &amp;lt; &quot;b&apos;

            2030-01-02 03:04:05
            no dump follows that time
            2030-01-02 03:04:06
            Full thread dump Some VM:

            &quot;main&quot; #1
            <writer thread='2'/>
            Heap
             total 1K

            <statistics type='deoptimization'>
            3 traps
            </statistics>
            last words""";

    /** Writer and reader share one position here, as they do on macOS. */
    @Test
    void partsDumpsFromOtherOutputWhereverAReadEnds(@TempDir Path folder) throws IOException {
        byte[] bytes = LOG.getBytes(ISO_8859_1);
        for (int cut = 0; cut <= bytes.length; cut++) {
            try (FileChannel jvm = FileChannel.open(folder.resolve("log"), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE)) {
                VmLog log = new VmLog(jvm);
                jvm.write(ByteBuffer.wrap(bytes, 0, cut));
                VmLog.News first = log.read(false);
                jvm.write(ByteBuffer.wrap(bytes, cut, bytes.length - cut));
                VmLog.News second = log.read(true);

                assertThat(first.output() + second.output())
                        .isEqualTo(
                                "before <a> &lt; \"b'\n\n2030-01-02 03:04:05\nno dump follows that time\nlast words\n");
                assertThat(first.dumped()).isNotEqualTo(second.dumped());
            }
        }
    }
}
