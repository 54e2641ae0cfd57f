package jp.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import org.junit.jupiter.api.Test;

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

    @Test
    void partsDumpsFromOtherOutputWhereverAReadEnds() throws IOException {
        byte[] bytes = LOG.getBytes(ISO_8859_1);
        for (int cut = 0; cut <= bytes.length; cut++) {
            PipedOutputStream jvm = new PipedOutputStream();
            VmLog log = new VmLog(new PipedInputStream(jvm, bytes.length));
            jvm.write(bytes, 0, cut);
            VmLog.News first = log.read(false);
            jvm.write(bytes, cut, bytes.length - cut);
            VmLog.News second = log.read(true);

            assertThat(first.output() + second.output())
                    .isEqualTo("before <a> &lt; \"b'\n\n2030-01-02 03:04:05\nno dump follows that time\nlast words\n");
            assertThat(first.dumped()).isNotEqualTo(second.dumped());
        }
    }
}
